//! libpq's `sslmode` and certificate files, on rustls.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use rustls::{
    ClientConfig, DigitallySignedStruct, RootCertStore, SignatureScheme,
    client::{
        danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier},
        verify_server_cert_signed_by_trust_anchor, verify_server_name,
    },
    crypto::{self, WebPkiSupportedAlgorithms},
    pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime, pem, pem::PemObject},
    server::ParsedCertificate,
};
use tokio_postgres::config::SslMode;
use tokio_postgres_rustls::MakeRustlsConnect;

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
    #[error("sslcert needs sslkey")]
    NoKey,
    #[error(transparent)]
    Rustls(#[from] rustls::Error),
}

pub(super) struct Tls {
    pub(super) mode: Mode,
    pub(super) system_roots: bool,
    pub(super) roots: Option<PathBuf>,
    pub(super) certificate: Option<PathBuf>,
    pub(super) key: Option<PathBuf>,
}

impl Tls {
    pub(super) fn connector(&self) -> Result<MakeRustlsConnect, TlsError> {
        #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but builds far faster")]
        let provider = Arc::new(crypto::ring::default_provider());
        let verifier = Verifier {
            roots: self.trusted_roots()?,
            checks_name: self.mode == Mode::VerifyFull,
            algorithms: provider.signature_verification_algorithms,
        };
        let builder = ClientConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()?
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(verifier));
        let mut config = match self.file(&self.certificate, "postgresql.crt") {
            None => builder.with_no_client_auth(),
            Some(certificate) => {
                let path = self.file(&self.key, "postgresql.key").ok_or(TlsError::NoKey)?;
                let key = PrivateKeyDer::from_pem_file(&path)
                    .map_err(|cause| TlsError::File { path, cause })?;
                builder.with_client_auth_cert(read_certificates(&certificate)?, key)?
            }
        };
        config.alpn_protocols = vec![b"postgresql".to_vec()];
        Ok(MakeRustlsConnect::new(config))
    }

    /// As in libpq, roots are enforced whenever there are any, and only `verify-*` needs them.
    fn trusted_roots(&self) -> Result<Option<Vec<CertificateDer<'static>>>, TlsError> {
        if self.system_roots {
            return Ok(Some(rustls_native_certs::load_native_certs().certs));
        }
        match self.file(&self.roots, "root.crt") {
            Some(path) => read_certificates(&path).map(Some),
            None if self.mode >= Mode::VerifyCa => Err(TlsError::NoRoots),
            None => Ok(None),
        }
    }

    /// The file that was named, or else libpq's default for it if that exists.
    fn file(&self, named: &Option<PathBuf>, default_name: &str) -> Option<PathBuf> {
        let default = || Some(std::env::home_dir()?.join(".postgresql").join(default_name));
        let file = named.clone().or_else(|| default().filter(|path| path.exists()));
        file.filter(|_| self.mode != Mode::Disable)
    }
}

fn read_certificates(path: &Path) -> Result<Vec<CertificateDer<'static>>, TlsError> {
    CertificateDer::pem_file_iter(path)
        .and_then(Iterator::collect)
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
