//! A sample of each format, at its provider's length.

use super::FORMATS;
use crate::rules::Rules;
use crate::text::Scanner;

/// A rule and its sample. `{a36}` is 36 letters and digits, `h` hexadecimal, `u` upper case and
/// `d` digits. `^` stands for the row's prefixes, each in turn; what is before `|` stays.
const SAMPLES: &str = "
    jwt ^{a33}.{a40}.{a43}                      private-key-base64 ^{a200}==
    age-key ^{u58}                              password-hash ^12${a53}
    aws-access-key ^{u16}                       aws-session-token ^{a99}/+{a99}
    aws-bedrock-key ^{a120}=                    amazon-mws-token ^{h8}-{h4}-{h4}-{h4}-{h12}
    google-api-key ^{a20}-{a14}                 google-access-token ^a0{a90}-{a40}
    google-refresh-token ^{a40}-{a58}           google-client-secret ^{a28}
    firebase-server-key {a11}^{a134}            azure-client-secret {a3}^{a20}~{a13}
    azure-storage-key {a76}^{a6}==              azure-key {a52}^{a26}
    alibaba-access-key ^{a20}                   tencent-secret-id ^{a32}
    digitalocean-token ^{h64}                   cloudflare-token ^{a40}{h8}
    heroku-key ^AA{a58}                         fly-token ^{a100}
    netlify-token ^{a36}                        vercel-token ^{a56}
    render-key ^{a28}                           openshift-token ^{a43}
    tailscale-key ^auth-{a12}-{a32}             vault-token ^{a95}
    terraform-token {a14}^{a67}                 pulumi-token ^{h40}
    doppler-token ^{a43}                        1password-token ^{a250}
    databricks-token ^{h32}                     planetscale-token ^{a43}
    supabase-key ^{h40}                         neon-key ^{a64}
    pinecone-key ^{a6}_{a63}                    github-token ^{a36}
    github-fine-grained-token ^{a22}_{a59}      gitlab-token ^{a20}
    bitbucket-token ^{a32}                      atlassian-token ^{a177}={u8}
    circleci-token ^{a22}_{h40}                 buildkite-token ^{h40}
    sonar-token ^{h40}                          sourcegraph-token ^{h16}_{h40}
    postman-key ^{h24}-{h34}                    npm-token ^{a36}
    pypi-token ^{a150}                          rubygems-key ^{h48}
    nuget-key ^{a43}                            crates-io-token ^{a32}
    docker-token ^{a27}                         clojars-token ^{h60}
    artifactory-key ^{a69}                      stripe-key ^{a24}
    stripe-webhook-secret ^{a32}                square-token ^{a22}
    braintree-token ^production${a16}${h32}     shopify-token ^{h32}
    plaid-token ^{h8}-{h4}-{h4}-{h4}-{h12}      flutterwave-key ^{h32}-X
    paddle-key ^{a26}_{a22}_{a3}                easypost-key ^{a54}
    shippo-token ^{h40}                         slack-token ^{d12}-{d13}-{a24}
    slack-cookie ^{a40}%2F{a60}                 slack-webhook https://^|T{u8}/B{u8}/{a24}
    discord-webhook https://^|{d18}/{a68}       discord-token ^{a23}.{a6}.{a38}
    teams-webhook https://^|{h32}@{h32}/a/{h32} zapier-webhook https://^|{d7}/{a7}
    telegram-token bot|{d10}^{a33}              twilio-key ^{h31}
    sendgrid-key ^{a22}.{a43}                   mailgun-key ^{h32}
    mailchimp-key {h32}^14                      brevo-key ^{h64}-{a16}
    resend-key ^{a8}_{a24}                      facebook-token ^{a150}
    anthropic-key ^api03-{a93}AA                openai-key ^{a74}_{a74}
    openrouter-key ^{h64}                       sk-key ^{a48}
    huggingface-token ^{a34}                    groq-key ^{a52}
    xai-key ^{a80}                              perplexity-key ^{a48}
    replicate-token ^{a37}                      nvidia-key ^{a64}
    langsmith-key ^{h32}_{h10}                  tavily-key ^{a32}
    grafana-token ^{a32}_{h8}                   sentry-token ^{h64}
    new-relic-key ^{u27}                        dynatrace-token ^{u24}.{u64}
    posthog-key ^{a47}                          linear-key ^{a40}
    notion-token ^{d11}{a35}                    figma-token ^{a40}
    airtable-token ^{a14}.{h64}                 hubspot-token ^{h8}-{h4}-{h4}-{h4}-{h12}
    contentful-token ^{a43}                     dropbox-token ^{a136}
    mapbox-token ^{a60}.{a22}                   typeform-token ^{a44}_{a14}
    prefect-key ^{a36}                          unsigned-jwt ^{a28}.eyJ{a40}
    langfuse-key ^{h8}-{h4}-{h4}-{h4}-{h12}    aws-appsync-key ^{a26}
    cloudflare-origin-key ^{h24}-{h146}         1password-secret-key ^{u6}-{u11}-{u5}-{u5}-{u5}
    octopus-key ^{u26}                          razorpay-key ^{a14}
    duffel-token ^{a43}                         fireworks-key ^{a24}
    adobe-client-secret ^{a32}                  frame-io-token ^{a64}
    readme-key ^{h70}                           crypt-hash ^{a16}${a86}
    argon2-hash ^v=19$m=65536,t=3,p=4${a22}${a43}
    derived-key-hash ^600000${a22}${a43}=       ldap-hash ^{a27}=
    jwt-base64 ^{a120}                          aws-other-key ^{u17}
    gemini-key ^{a30}-{a19}                     scalingo-token ^{a48}
    yandex-key ^{a36}                           yandex-token ^{a90}.{a86}
    defined-networking-key ^{u26}-{u52}         vault-legacy-token ^{a24}
    infracost-key ^{a32}                        authress-key ^{a10}.{a4}.acc_{a12}.{a64}
    clickhouse-key ^{a38}                       gitlab-session ^|{h32}
    harness-key ^{a22}.{h24}.{a20}              twitter-token ^{a20}%2F{a30}%3D{a50}
    maxmind-key {a6}_{a29}^                     intra42-secret ^{h64}
    settlemint-token ^{a16}                     node-provider-key https://main^|{h32}
";

fn filled(sample: &str) -> String {
    let fill = |piece: &str| {
        let Some((run, rest)) = piece.split_once('}') else { return piece.to_owned() };
        let alphabet = match &run[..1] {
            "a" => "q7Zk2mXw9RtB4nVc8",
            "h" => "9f3c07be51da4",
            "u" => "Q7ZK2MXW5RT",
            _ => "8301947",
        };
        alphabet.chars().cycle().take(run[1..].parse().unwrap()).chain(rest.chars()).collect()
    };
    sample.split('{').map(fill).collect()
}

#[test]
fn every_prefix_of_every_format_is_found_whole() {
    let words: Vec<_> = SAMPLES.split_whitespace().collect();
    let rules = Rules::default();
    for format in FORMATS {
        let row = words.chunks(2).find(|row| row[0] == format.rule).expect(format.rule);
        for prefix in format.prefixes {
            let sample = filled(row[1]).replace('^', prefix);
            let (public, secret) = sample.split_once('|').unwrap_or(("", &sample));
            let text = format!("retrying with {public}{secret}. Wait.");
            let parts = Scanner::new(&rules).scan(&text);
            let found: Vec<_> = parts.iter().map(|it| (it.rule, &text[it.range.clone()])).collect();
            assert_eq!(found, [(format.rule, secret)]);
        }
    }
}

#[test]
fn a_prefix_before_plain_words_is_no_credential() {
    let rules = Rules::default();
    for prefix in FORMATS.iter().flat_map(|format| format.prefixes) {
        let text = format!("they start with {prefix}example and so on");
        assert!(Scanner::new(&rules).scan(&text).is_empty(), "{prefix}");
    }
}

#[test]
fn the_manual_counts_and_names_every_format() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/redaction.md");
    let manual = std::fs::read_to_string(path).unwrap();
    assert!(manual.contains(&format!("These {} formats", FORMATS.len())));
    for format in FORMATS {
        assert!(manual.contains(&format!("`{}`", format.rule)), "{}", format.rule);
    }
}
