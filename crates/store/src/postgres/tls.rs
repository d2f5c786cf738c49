//! libpq's `sslmode` and certificate files, on rustls.

use std::{
    error::Error,
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use rustls::{
    ClientConfig, DigitallySignedStruct, RootCertStore, SignatureScheme, SupportedProtocolVersion,
    client::{
        danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier},
        verify_server_cert_signed_by_trust_anchor, verify_server_name,
    },
    crypto::{self, WebPkiSupportedAlgorithms},
    pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime, pem, pem::PemObject},
    server::ParsedCertificate,
    version::{TLS12, TLS13},
};
use tokio_postgres::config::SslMode;
use tokio_postgres_rustls::MakeRustlsConnect;

use super::parameters::Parameters;
use crate::unusable::Unusable;

/// `sslmode`, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) enum Mode {
    Disable,
    Allow,
    Prefer,
    Require,
    VerifyCa,
    VerifyFull,
}

impl Mode {
    /// How to try first, and how to try again if the server turns that down.
    pub(super) fn attempts(self) -> (SslMode, Option<SslMode>) {
        match self {
            Self::Disable => (SslMode::Disable, None),
            Self::Allow => (SslMode::Disable, Some(SslMode::Require)),
            Self::Prefer => (SslMode::Prefer, Some(SslMode::Disable)),
            Self::Require | Self::VerifyCa | Self::VerifyFull => (SslMode::Require, None),
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub(super) enum TlsError {
    #[error("cannot read {path}: {cause}")]
    File { path: PathBuf, cause: pem::Error },
    #[error("this sslmode needs sslrootcert: a file of root certificates, or `system`")]
    NoRoots,
    #[error("revocation lists are not supported, and libpq would follow {0}")]
    Revocations(PathBuf),
    #[error("sslcert needs sslkey")]
    NoKey,
    #[error(transparent)]
    Rustls(#[from] rustls::Error),
}

pub(super) struct Tls {
    pub(super) mode: Mode,
    system_roots: bool,
    roots: Option<PathBuf>,
    certificate: Option<PathBuf>,
    key: Option<PathBuf>,
    sends_certificate: bool,
    sends_name: bool,
    versions: Vec<&'static SupportedProtocolVersion>,
}

impl Tls {
    pub(super) fn new(given: &Parameters) -> Result<Self, Unusable> {
        let is = |name, value| given.text(name) == Some(value);
        let system_roots = is("sslrootcert", "system");
        let mode = match given.text("sslmode") {
            Some("verify-full") => Mode::VerifyFull,
            None if system_roots => Mode::VerifyFull,
            // Anyone can get a certificate from a public root, so the name must be checked too.
            _ if system_roots => {
                return Err(Unusable("sslrootcert=system needs sslmode=verify-full"));
            }
            Some("verify-ca") => Mode::VerifyCa,
            Some("require") => Mode::Require,
            None if is("requiressl", "1") => Mode::Require,
            Some("allow") => Mode::Allow,
            Some("disable") => Mode::Disable,
            _ => Mode::Prefer,
        };
        let versions = [
            (!is("ssl_max_protocol_version", "TLSv1.2")).then_some(&TLS13),
            (!is("ssl_min_protocol_version", "TLSv1.3")).then_some(&TLS12),
        ];
        let path = |name| given.text(name).map(PathBuf::from);
        Ok(Tls {
            mode,
            system_roots,
            roots: path("sslrootcert"),
            certificate: path("sslcert"),
            key: path("sslkey"),
            sends_certificate: !is("sslcertmode", "disable"),
            sends_name: !is("sslsni", "0"),
            versions: versions.into_iter().flatten().collect(),
        })
    }

    pub(super) fn connector(&self) -> Result<MakeRustlsConnect, TlsError> {
        #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but builds far faster")]
        let provider = Arc::new(crypto::ring::default_provider());
        let verifier = Verifier {
            roots: self.trusted_roots()?,
            checks_name: self.mode == Mode::VerifyFull,
            algorithms: provider.signature_verification_algorithms,
        };
        let builder = ClientConfig::builder_with_provider(provider)
            .with_protocol_versions(&self.versions)?
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(verifier));
        let certificate = file(&self.certificate, "postgresql.crt");
        let mut config = match certificate.filter(|_| self.sends_certificate) {
            None => builder.with_no_client_auth(),
            Some(certificate) => {
                let path = file(&self.key, "postgresql.key").ok_or(TlsError::NoKey)?;
                let key = PrivateKeyDer::from_pem_file(&path)
                    .map_err(|cause| TlsError::File { path, cause })?;
                builder.with_client_auth_cert(read_certificates(&certificate)?, key)?
            }
        };
        config.enable_sni = self.sends_name;
        config.alpn_protocols = vec![b"postgresql".to_vec()];
        Ok(MakeRustlsConnect::new(config))
    }

    /// As in libpq, roots are enforced whenever there are any, and only `verify-*` needs them.
    fn trusted_roots(&self) -> Result<Option<Vec<CertificateDer<'static>>>, TlsError> {
        if self.system_roots {
            return Ok(Some(rustls_native_certs::load_native_certs().certs));
        }
        match (file(&self.roots, "root.crt"), file(&None, "root.crl")) {
            (Some(_), Some(list)) => Err(TlsError::Revocations(list)),
            (Some(path), None) => read_certificates(&path).map(Some),
            (None, _) if self.mode >= Mode::VerifyCa => Err(TlsError::NoRoots),
            (None, _) => Ok(None),
        }
    }
}

/// Whether a connection's error came from the handshake.
pub(super) fn is_failure(cause: &(dyn Error + 'static)) -> bool {
    let inner = cause.downcast_ref::<io::Error>().and_then(io::Error::get_ref);
    inner.is_some_and(|inner| inner.is::<rustls::Error>())
}

/// The file that was named, or else libpq's default for it if that exists.
fn file(named: &Option<PathBuf>, default_name: &str) -> Option<PathBuf> {
    let default = || Some(std::env::home_dir()?.join(".postgresql").join(default_name));
    named.clone().or_else(|| default().filter(|path| path.exists()))
}

fn read_certificates(path: &Path) -> Result<Vec<CertificateDer<'static>>, TlsError> {
    CertificateDer::pem_file_iter(path)
        .and_then(Iterator::collect::<Result<Vec<_>, _>>)
        .and_then(|all| if all.is_empty() { Err(pem::Error::NoItemsFound) } else { Ok(all) })
        .map_err(|cause| TlsError::File { path: path.into(), cause })
}

/// rustls's own verifier always checks both chain and name, which only `verify-full` asks for.
#[derive(Debug)]
struct Verifier {
    roots: Option<Vec<CertificateDer<'static>>>,
    checks_name: bool,
    algorithms: WebPkiSupportedAlgorithms,
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        end_entity: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        server_name: &ServerName<'_>,
        _ocsp_response: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        let certificate = ParsedCertificate::try_from(end_entity)?;
        // A self-signed certificate that is listed as a root is trusted as it stands.
        if let Some(roots) = self.roots.as_ref().filter(|roots| !roots.contains(end_entity)) {
            let mut anchors = RootCertStore::empty();
            anchors.add_parsable_certificates(roots.iter().cloned());
            let algorithms = self.algorithms.all;
            verify_server_cert_signed_by_trust_anchor(
                &certificate,
                &anchors,
                intermediates,
                now,
                algorithms,
            )?;
        }
        if self.checks_name {
            verify_server_name(&certificate, server_name)?;
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        crypto::verify_tls12_signature(message, certificate, signature, &self.algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        crypto::verify_tls13_signature(message, certificate, signature, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
