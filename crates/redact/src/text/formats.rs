//! The credentials that can be told by their shape. Where a prefix is unmistakable, the least
//! length is below the provider's, so that a token which was cut short still goes.

use super::shape::Piece::{AtLeast, Exactly, Text};
use super::shape::{Alphabet, Format, format};

const DIGITS: Alphabet = Alphabet::EMPTY.and("0123456789");
const HEX: Alphabet = DIGITS.and("abcdefABCDEF");
const UPPER: Alphabet = DIGITS.and("ABCDEFGHIJKLMNOPQRSTUVWXYZ");
const ALNUM: Alphabet = UPPER.and("abcdefghijklmnopqrstuvwxyz");
const WORD: Alphabet = ALNUM.and("_");
const URL64: Alphabet = ALNUM.and("_-");
const DOTTED: Alphabet = URL64.and(".");
const BASE64: Alphabet = ALNUM.and("+/=");
const ANY64: Alphabet = BASE64.and("_-");
const CRYPT: Alphabet = ALNUM.and("./");
const PATH: Alphabet = URL64.and("/");

/// Within a row, a prefix comes before any shorter one that it starts with.
#[rustfmt::skip]
pub(super) const FORMATS: &[Format] = &[
    // Standards
    format("jwt", &["eyJ", "eyAi", "ewog"], &[AtLeast(8, URL64.and("=")), Text("."), AtLeast(0, URL64.and("=")), Text("."), AtLeast(8, DOTTED.and("="))]),
    format("unsigned-jwt", &["eyJhbGci", "eyJ0eXAi", "eyJraWQi"], &[AtLeast(4, URL64), Text(".eyJ"), AtLeast(8, URL64)]),
    format("private-key-base64", &[
        "LS0tLS1CRUdJTiBQUklWQVRF", "LS0tLS1CRUdJTiBSU0EgUFJJ", "LS0tLS1CRUdJTiBFQyBQUklW",
        "LS0tLS1CRUdJTiBEU0EgUFJJ", "LS0tLS1CRUdJTiBPUEVOU1NI", "LS0tLS1CRUdJTiBFTkNSWVBU",
    ], &[AtLeast(16, BASE64)]),
    format("age-key", &["AGE-SECRET-KEY-1"], &[AtLeast(20, UPPER)]),
    format("password-hash", &["$2a$", "$2b$", "$2x$", "$2y$"], &[Exactly(2, DIGITS), Text("$"), AtLeast(53, CRYPT)]),
    format("crypt-hash", &["$1$", "$5$", "$6$", "$7$", "$y$", "$gy$", "$apr1$", "$sha1$"], &[AtLeast(1, CRYPT.and("=")), Text("$"), AtLeast(22, CRYPT.and("$"))]).weak(),
    format("argon2-hash", &["$argon2id$", "$argon2i$", "$argon2d$"], &[AtLeast(32, BASE64.and("$,"))]).weak(),
    format("derived-key-hash", &["$scrypt$", "$pbkdf2", "pbkdf2_sha256$", "pbkdf2:sha256:", "SCRAM-SHA-256$"], &[AtLeast(32, ANY64.and("$,.:"))]).weak(),
    format("ldap-hash", &["{SHA}", "{SSHA}", "{SSHA256}", "{SSHA512}"], &[AtLeast(20, BASE64)]),
    format("jwt-base64", &["ZXlKaGJHY2lPaU", "ZXlKMGVYQWlPaU", "ZXlKcmFXUWlPaU"], &[AtLeast(40, ANY64)]),

    // Clouds and hosting
    format("aws-access-key", &["AKIA", "ASIA", "ABIA", "ACCA"], &[Exactly(16, UPPER)]),
    format("aws-other-key", &["A3T"], &[Exactly(17, UPPER)]).weak(),
    format("aws-session-token", &["IQoJb3JpZ2lu", "FwoGZXIvYXdz", "FQoGZXIvYXdz"], &[AtLeast(40, BASE64)]),
    format("aws-bedrock-key", &["ABSK", "bedrock-api-key-"], &[AtLeast(60, BASE64)]).weak(),
    format("aws-appsync-key", &["da2-"], &[Exactly(26, ALNUM)]).weak(),
    format("amazon-mws-token", &["amzn.mws."], &[Exactly(36, HEX.and("-"))]),
    format("google-api-key", &["AIza"], &[Exactly(35, URL64)]),
    format("gemini-key", &["AQ."], &[AtLeast(30, URL64)]).weak(),
    format("google-access-token", &["ya29."], &[AtLeast(20, DOTTED)]),
    format("google-refresh-token", &["1//0"], &[AtLeast(40, URL64)]).weak(),
    format("google-client-secret", &["GOCSPX-"], &[AtLeast(20, URL64)]),
    format("firebase-server-key", &[":APA91b"], &[AtLeast(100, URL64)]).led_by(11, URL64),
    format("azure-client-secret", &["7Q~", "8Q~"], &[AtLeast(30, DOTTED.and("~"))]).led_by(3, DOTTED.and("~")),
    format("azure-storage-key", &["+ASt", "+ABa", "ACDb"], &[Exactly(6, ALNUM.and("+/")), Text("==")]).led_by(76, ALNUM.and("+/")),
    format("azure-key", &["JQQJ99"], &[AtLeast(26, BASE64)]).led_by(52, ALNUM),
    format("alibaba-access-key", &["LTAI"], &[AtLeast(12, ALNUM)]).weak(),
    format("tencent-secret-id", &["AKID"], &[Exactly(32, ALNUM)]).weak(),
    format("digitalocean-token", &["dop_v1_", "doo_v1_", "dor_v1_"], &[AtLeast(32, ALNUM)]),
    format("cloudflare-token", &["cfk_", "cfut_", "cfat_"], &[AtLeast(40, ALNUM)]),
    format("cloudflare-origin-key", &["v1.0-"], &[Exactly(24, HEX), Text("-"), AtLeast(64, HEX)]),
    format("heroku-key", &["HRKU-"], &[AtLeast(30, URL64)]),
    format("fly-token", &["fo1_", "fm1a_", "fm1r_", "fm2_"], &[AtLeast(40, ANY64)]).weak(),
    format("netlify-token", &["nfp_", "nfc_", "nfo_", "nfu_", "nfb_"], &[AtLeast(30, ALNUM)]),
    format("vercel-token", &["vcp_", "vci_", "vca_", "vcr_", "vck_"], &[AtLeast(24, ALNUM)]).weak(),
    format("render-key", &["rnd_"], &[AtLeast(24, ALNUM)]).weak(),
    format("openshift-token", &["sha256~"], &[Exactly(43, URL64)]),
    format("scalingo-token", &["tk-us-"], &[Exactly(48, URL64)]),
    format("yandex-key", &["AQVN"], &[AtLeast(35, URL64)]).weak(),
    format("yandex-token", &["t1."], &[AtLeast(8, URL64.and("=")), Text("."), AtLeast(86, URL64.and("="))]).weak(),
    format("defined-networking-key", &["dnkey-"], &[AtLeast(70, URL64.and("="))]),
    format("tailscale-key", &["tskey-"], &[AtLeast(20, URL64)]).weak(),

    // Secret stores and infrastructure
    format("vault-token", &["hvs.", "hvb.", "hvr."], &[AtLeast(24, URL64)]),
    format("vault-legacy-token", &["s."], &[Exactly(24, ALNUM)]).weak().of_mixed_case(),
    format("infracost-key", &["ico-"], &[Exactly(32, ALNUM)]).weak(),
    format("authress-key", &["scauth_", "authress_"], &[AtLeast(5, ALNUM), Text("."), AtLeast(4, ALNUM), Text(".acc"), AtLeast(40, ANY64.and("."))]),
    format("terraform-token", &[".atlasv1."], &[AtLeast(40, URL64.and("="))]).led_by(10, ALNUM),
    format("pulumi-token", &["pul-"], &[Exactly(40, HEX)]),
    format("doppler-token", &["dp.pt.", "dp.st.", "dp.ct.", "dp.sa.", "dp.said.", "dp.scim.", "dp.audit."], &[AtLeast(40, DOTTED)]),
    format("1password-token", &["ops_eyJ"], &[AtLeast(40, ANY64)]),
    format("1password-secret-key", &["A3-"], &[Exactly(6, UPPER), Text("-"), AtLeast(29, UPPER.and("-"))]).weak(),

    // Databases
    format("databricks-token", &["dapi"], &[Exactly(32, HEX)]),
    format("planetscale-token", &["pscale_tkn_", "pscale_pw_", "pscale_oauth_"], &[AtLeast(24, DOTTED.and("="))]),
    format("supabase-key", &["sbp_", "sb_secret_"], &[AtLeast(24, URL64)]).weak(),
    format("clickhouse-key", &["4b1d"], &[Exactly(38, ALNUM)]).weak().of_mixed_case(),
    format("neon-key", &["napi_"], &[AtLeast(48, ALNUM)]).weak(),
    format("pinecone-key", &["pcsk_"], &[AtLeast(40, WORD)]),

    // Code hosting and builds
    format("github-token", &["ghp_", "gho_", "ghu_", "ghs_", "ghr_"], &[AtLeast(20, WORD)]),
    format("github-fine-grained-token", &["github_pat_"], &[AtLeast(30, WORD)]),
    format("gitlab-token", &[
        "glpat-", "gldt-", "glrt-", "glrtr-", "glcbt-", "glptt-", "glft-", "glimt-", "glagent-",
        "gloas-", "glsoat-", "glffct-", "glwt-", "GR1348941",
    ], &[AtLeast(20, DOTTED)]),
    format("gitlab-session", &["_gitlab_session="], &[AtLeast(32, URL64)]).in_url(),
    format("harness-key", &["pat.", "sat."], &[Exactly(22, URL64), Text("."), Exactly(24, ALNUM), Text("."), Exactly(20, ALNUM)]),
    format("bitbucket-token", &["ATBB", "BBDC-"], &[AtLeast(28, ANY64)]).weak(),
    format("atlassian-token", &["ATATT3", "ATCTT3"], &[AtLeast(40, ANY64)]),
    format("circleci-token", &["CCIPAT_", "CCIPRJ_"], &[AtLeast(30, WORD)]),
    format("buildkite-token", &["bkua_"], &[AtLeast(30, ALNUM)]),
    format("sonar-token", &["squ_", "sqp_", "sqa_"], &[Exactly(40, ALNUM)]),
    format("octopus-key", &["API-"], &[AtLeast(26, UPPER)]).weak(),
    format("sourcegraph-token", &["sgp_"], &[AtLeast(40, WORD)]).weak(),
    format("postman-key", &["PMAK-"], &[AtLeast(40, URL64)]),

    // Packages
    format("npm-token", &["npm_"], &[AtLeast(30, ALNUM)]),
    format("pypi-token", &["pypi-Ag"], &[AtLeast(40, URL64)]),
    format("rubygems-key", &["rubygems_"], &[AtLeast(40, ALNUM)]),
    format("nuget-key", &["oy2"], &[Exactly(43, ALNUM)]),
    format("crates-io-token", &["cio"], &[Exactly(32, ALNUM)]).weak(),
    format("docker-token", &["dckr_pat_", "dckr_oat_"], &[AtLeast(20, URL64)]),
    format("clojars-token", &["CLOJARS_"], &[AtLeast(50, ALNUM)]),
    format("artifactory-key", &["AKCp", "cmVmd"], &[AtLeast(50, ALNUM)]).weak(),

    // Payments and shops
    format("stripe-key", &["sk_live_", "sk_test_", "sk_prod_", "sk_org_", "rk_live_", "rk_test_", "rk_prod_"], &[AtLeast(16, ALNUM)]),
    format("stripe-webhook-secret", &["whsec_"], &[AtLeast(20, BASE64)]),
    format("square-token", &["sq0atp-", "sq0csp-"], &[AtLeast(20, URL64)]),
    format("braintree-token", &["access_token$"], &[AtLeast(7, ALNUM), Text("$"), AtLeast(32, ALNUM.and("$"))]),
    format("shopify-token", &["shpat_", "shpca_", "shppa_", "shpss_"], &[AtLeast(24, ALNUM)]),
    format("plaid-token", &["access-sandbox-", "access-development-", "access-production-"], &[Exactly(36, HEX.and("-"))]),
    format("flutterwave-key", &["FLWSECK-", "FLWSECK_TEST-"], &[AtLeast(12, URL64)]),
    format("paddle-key", &["pdl_live_apikey_", "pdl_sdbx_apikey_"], &[AtLeast(30, WORD)]),
    format("razorpay-key", &["rzp_live_", "rzp_test_"], &[AtLeast(14, ALNUM)]),
    format("duffel-token", &["duffel_live_", "duffel_test_"], &[AtLeast(40, URL64)]),
    format("easypost-key", &["EZAK", "EZTK"], &[Exactly(54, ALNUM)]),
    format("shippo-token", &["shippo_live_", "shippo_test_"], &[Exactly(40, HEX)]),

    // Messaging and mail
    format("slack-token", &["xoxb-", "xoxp-", "xoxa-", "xoxr-", "xoxs-", "xoxo-", "xoxc-", "xoxe-", "xoxe.xox", "xapp-"], &[AtLeast(16, URL64)]).weak(),
    format("slack-cookie", &["xoxd-"], &[AtLeast(30, ANY64.and("%"))]),
    format("slack-webhook", &["hooks.slack.com/services/", "hooks.slack.com/workflows/", "hooks.slack.com/triggers/"], &[AtLeast(24, PATH)]).in_url(),
    format("discord-webhook", &["discord.com/api/webhooks/", "discordapp.com/api/webhooks/"], &[AtLeast(10, DIGITS), Text("/"), AtLeast(20, URL64)]).in_url(),
    format("discord-token", &["MTA", "MTE", "MTI", "MTM", "MTQ"], &[AtLeast(21, ALNUM), Text("."), Exactly(6, URL64), Text("."), AtLeast(27, URL64)]),
    format("teams-webhook", &["webhook.office.com/webhookb2/", "outlook.office.com/webhook/"], &[AtLeast(40, PATH.and("@"))]).in_url(),
    format("zapier-webhook", &["hooks.zapier.com/hooks/catch/"], &[AtLeast(8, PATH)]).in_url(),
    format("telegram-token", &[":AA"], &[AtLeast(32, URL64)]).led_by(6, DIGITS),
    format("twilio-key", &[
        "SK0", "SK1", "SK2", "SK3", "SK4", "SK5", "SK6", "SK7", "SK8", "SK9", "SKa", "SKb", "SKc",
        "SKd", "SKe", "SKf",
    ], &[Exactly(31, HEX)]),
    format("sendgrid-key", &["SG."], &[AtLeast(16, URL64), Text("."), AtLeast(16, URL64)]).weak(),
    format("mailgun-key", &["key-"], &[Exactly(32, ALNUM)]).weak(),
    format("mailchimp-key", &["-us"], &[AtLeast(1, DIGITS)]).led_by(32, HEX),
    format("brevo-key", &["xkeysib-", "xsmtpsib-"], &[AtLeast(60, URL64)]),
    format("resend-key", &["re_"], &[Exactly(8, ALNUM), Text("_"), Exactly(24, ALNUM)]).weak(),
    format("twitter-token", &["AAAAAAAAAAAAAAAAAAAAA"], &[AtLeast(10, ALNUM), Text("%"), AtLeast(40, ALNUM.and("%"))]).weak(),
    format("facebook-token", &["EAA"], &[AtLeast(60, URL64)]).weak(),

    // Models
    format("anthropic-key", &["sk-ant-"], &[AtLeast(20, URL64)]),
    format("openai-key", &["sk-proj-", "sk-svcacct-", "sk-admin-", "sk-None-"], &[AtLeast(20, URL64)]).weak(),
    format("openrouter-key", &["sk-or-v1-"], &[AtLeast(32, ALNUM)]),
    format("langfuse-key", &["sk-lf-"], &[Exactly(36, HEX.and("-"))]),
    format("sk-key", &["sk-", "sk_"], &[AtLeast(12, ALNUM), AtLeast(0, URL64)]).weak(),
    format("huggingface-token", &["hf_", "api_org_"], &[AtLeast(30, ALNUM)]),
    format("groq-key", &["gsk_"], &[AtLeast(40, ALNUM)]),
    format("fireworks-key", &["fw_"], &[Exactly(24, ALNUM)]).weak(),
    format("xai-key", &["xai-"], &[AtLeast(40, WORD)]).weak(),
    format("perplexity-key", &["pplx-"], &[AtLeast(40, ALNUM)]),
    format("replicate-token", &["r8_"], &[AtLeast(30, ALNUM)]),
    format("nvidia-key", &["nvapi-"], &[AtLeast(40, URL64)]),
    format("langsmith-key", &["lsv2_pt_", "lsv2_sk_"], &[AtLeast(32, WORD)]),
    format("tavily-key", &["tvly-"], &[AtLeast(24, URL64)]),

    // Monitoring
    format("grafana-token", &["glsa_", "glc_", "eyJrIjoi"], &[AtLeast(32, ANY64)]).weak(),
    format("sentry-token", &["sntrys_", "sntryu_", "sntrya_", "sntryi_"], &[AtLeast(32, ANY64)]),
    format("new-relic-key", &["NRAK-", "NRII-", "NRIQ-", "NRAA-"], &[AtLeast(24, URL64)]),
    format("dynatrace-token", &["dt0c01.", "dt0s"], &[AtLeast(80, DOTTED)]),
    format("posthog-key", &["phx_"], &[AtLeast(40, ALNUM)]),

    // Work tools
    format("linear-key", &["lin_api_", "lin_oauth_"], &[AtLeast(32, ALNUM)]),
    format("notion-token", &["ntn_", "secret_"], &[AtLeast(43, ALNUM)]).weak(),
    format("figma-token", &["figd_"], &[AtLeast(32, URL64)]),
    format("adobe-client-secret", &["p8e-"], &[AtLeast(32, URL64)]),
    format("frame-io-token", &["fio-u-"], &[AtLeast(60, URL64)]),
    format("readme-key", &["rdme_"], &[AtLeast(60, ALNUM)]),
    format("airtable-token", &["pat"], &[Exactly(14, ALNUM), Text("."), Exactly(64, HEX)]),
    format("hubspot-token", &["pat-na1-", "pat-na2-", "pat-eu1-"], &[Exactly(36, HEX.and("-"))]),
    format("contentful-token", &["CFPAT-"], &[AtLeast(40, URL64)]),
    format("dropbox-token", &["sl."], &[AtLeast(130, DOTTED)]).weak(),
    format("mapbox-token", &["sk.eyJ"], &[AtLeast(40, DOTTED)]),
    format("typeform-token", &["tfp_"], &[AtLeast(40, WORD)]).weak(),
    format("maxmind-key", &["_mmk"], &[]).led_by(36, WORD),
    format("intra42-secret", &["s-s4t2ud-", "s-s4t2af-"], &[Exactly(64, HEX)]),
    format("settlemint-token", &["sm_aat_", "sm_pat_", "sm_sat_"], &[AtLeast(16, ALNUM)]),
    format("node-provider-key", &[".infura.io/v3/", ".alchemy.com/v2/"], &[AtLeast(20, URL64)]).in_url(),
    format("prefect-key", &["pnu_", "pnb_"], &[Exactly(36, ALNUM)]),
];

#[cfg(test)]
mod tests;
