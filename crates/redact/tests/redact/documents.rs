//! The rules of name and structure, and the disguises that they see through.

use jsonfit_redact::is_secret_key;

use crate::cases::{self, github_token, redact};

pub(crate) fn check(documents: &str) {
    cases::check(documents, redact);
    crate::dresses::check_documents(documents);
}

fn fields(names: &str, value: &str) -> String {
    names.split_whitespace().map(|name| format!("{{\"{name}\":\"{value}\"}}\n")).collect()
}

#[test]
fn secret_names() {
    let names =
        "password passwd PassWord pwd pass db_pass dbpass dbpassword DB_PASSWORD db.password
        passwords password2 password_confirmation passwordHash newPassword passphrase apiKey APIKey
        apikey X-Api-Key api_keys API_KEY_PROD AWS_SECRET_ACCESS_KEY secretaccesskey client_secret
        clientsecret SecretString secret_key_base token access_token accesstoken refreshToken
        id_token SessionToken page_access_token NEXT_PUBLIC_API_TOKEN client_token PRIVATE-TOKEN
        Authorization Proxy-Authorization auth Cookie Set-Cookie private_key privateKeyPem tls.key
        client-key-data signingKey Ocp-Apim-Subscription-Key credentials creds jwt recovery_codes
        .dockerconfigjson //registry.example.com/:_authToken /prod/db/password VAULT_SECRET_ID
        secureValue secret_answer";
    check(&fields(names, "«hunter»"));
    for name in names.split_whitespace() {
        assert!(is_secret_key(name), "{name}");
    }
}

#[test]
fn names_where_the_value_decides() {
    let names = "STRIPE_KEY tokens password_for_shop GITHUB_TOKEN_ACME github_pat salt otp mnemonic
        pin_code session_id sessionId X-Hub-Signature-256 oauth_signature";
    check(&fields(names, "@@"));
    check(&fields(names, "plain-words"));
}

#[test]
fn a_session_or_a_hook_goes_only_if_it_cannot_be_guessed_or_shared() {
    check(
        r#"
        {"session_id":"3f9a0c2e-71d4-4b8a-9c07-be51da46e8b2","sessionId":48211307}
        {"webhook_url":"«https://chat.example.com/hooks/¤¤»","webhook":{"id":"¤¤"}}
        {"webhook_url":"https://example.com/hooks/deploy","webhook_id":"¤¤"}
    "#,
    );
}

#[test]
fn harmless_names() {
    let names =
        "next_page_token NextToken nextpagetoken pageToken continuationToken NextForwardToken
        nextSyncToken continuation-token @odata.deltaToken resume_token cursor ClientToken key Key
        keys keyboard monkey hotkey partition_key sortKey idempotency_key CACHE_KEY KeyName KmsKeyId
        public_key publicKey ssh_public_key publishable_key author authority author_association
        secretName secretname secret_arn SecretId existingSecret imagePullSecrets secretary
        tokenizer token_type token_endpoint tokenId password_last_used PasswordLastChanged
        password_policy passwordFile api_key_id private_key_id auth_provider bypass passenger
        compass checksum/secret signature PublicKeyToken path code status_code";
    check(&fields(names, "¤¤"));
    for name in names.split_whitespace() {
        assert!(!is_secret_key(name), "{name}");
    }
}

#[test]
fn everything_under_a_name_goes_and_the_shape_stays() {
    check(
        r#"
        {"credentials":{"user":"«ann»","all":["@@",{"b":"@@"}],"n":null,"t":true,"e":""}}
        {"before":{"token":"@@"},"after":{"token":"@@"},"sync":{"token":"@@"}}
        {"secrets":{"service":"@@"},"cookies":{"session_id":"@@"}}
        {"tokens":{"access":"@@","refresh":"@@","id":"¤¤"}}
        {"auths":{"example.com":{"auth":"@@","email":"ann@example.com"}}}
        {"auth":["«ann»","«hunter»"],"tokens":{"github":"@@","count":"many"}}
        {"credentials":"«{\"password\":\"a\"}»","after":"{\"token\":\"@@\"}"}
    "#,
    );
    assert_eq!(
        redact(r#"{"password":12,"pin":1234}"#),
        r#"{"password":"[REDACTED]","pin":"[REDACTED]"}"#
    );
}

#[test]
fn pairs() {
    check(
        r#"
        [{"name":"DB_PASSWORD","value":"@@"},{"name":"LOG_LEVEL","value":"¤¤"}]
        [{"Value":"@@","Key":"api_token"},{"ParameterKey":"DBPassword","ParameterValue":"@@"}]
        {"key":"db.password","value":{"stringValue":"@@"}}
        {"op":"add","path":"/data/password","value":"@@"}
        {"cookies":[{"name":"sid","value":"@@","domain":"example.com","path":"/"}]}
        [["Authorization","@@"],["Accept","¤¤"],["password","«hunter»"]]
        [{"field":"password","old":"@@","new":"@@"},{"name":"sig","value":"@@"}]
        {"rawHeaders":["Authorization","«swordfish»"],"allowedHeaders":["Authorization","Accept"]}
        {"rawHeaders":["Host","a","X-Api-Key","@@","Accept","b"]}
        {"header":["Authorization","«swordfish»"]}
        {"Env":["PATH=/bin","POSTGRES_PASSWORD=@@"]}
        {"args":["serve","--password","«hunter»","--token=@@","--password-stdin","¤¤"]}
        {"command":["curl"],"args":["-u","ann:«hunter»","-H","Authorization: Bearer @@"]}
        {"args":["mysql","-p@@","shop"],"more":["ssh","-p","2222"]}
        {"columns":["user","password"],"rows":[["ann","«hunter»"],["bob","@@"]]}
        [["id","user","api_key"],[1,"ann","@@"]]
    "#,
    );
}

#[test]
fn marked_objects() {
    check(
        r#"
        {"data":{"ca":"@@"},"kind":"Secret","metadata":{"name":"¤¤"},"stringData":{"a":"@@"}}
        {"kind":"SecretList","items":[{"metadata":{"name":"¤¤"},"data":{"ca":"@@"}}]}
        {"type":"kubernetes.io/tls","data":{"tls.crt":"@@"}}
        [{"type":"secret","value":"@@"},{"type":"secret","value":"@@"}]
        {"kind":"ConfigMap","data":{"ca":"¤¤"}}
        {"a":{"value":["@@"],"type":"string","sensitive":true},"b":{"value":"¤¤","sensitive":false}}
        {"Name":"/shop/db","Type":"SecureString","Value":"@@"}
        {"values":{"a":"@@","b":"¤¤","c":["¤¤","@@"]},"sensitive_values":{"a":true,"c":[false,true]}}
        {"before":{"a":"@@"},"after":{"a":"@@"},"before_sensitive":true,"after_sensitive":{"a":true}}
        {"attributes":{"a":"@@","b":"¤¤"},"sensitive_attributes":[[{"type":"get_attr","value":"a"}]]}
        {"variables":{"a":{"value":"@@"}},"configuration":{"root_module":{"variables":{"a":{"sensitive":true}}}}}
        {"keys":[{"kty":"RSA","n":"¤¤","d":"@@","p":"@@","qi":"@@"},{"kty":"oct","k":"@@"}]}
        {"name":"a","value":"@@","httpOnly":false}
        {"secret_id":"@@","secret_id_accessor":"¤¤"}
    "#,
    );
}

#[test]
fn descriptions_keep_all_but_their_values() {
    check(
        r##"
        {"password":{"type":"string","title":"Pass phrase","minLength":8,"default":"@@","example":"«a»"}}
        {"token":{"$ref":"#/a"},"api_key":{"anyOf":[{"type":"string","examples":["@@"]}]}}
        {"credentials":{"type":"object","properties":{"user":{"type":"string"}},"other":"@@"}}
        {"name":"password","in":"query","schema":{"type":"string","default":"@@"},"example":"@@"}
        {"password":{"references":["var.password"]},"token":{"constant_value":"@@"}}
        {"required":["password","email","token","user"],"security":[{"api_token":["read:pets"]}]}
    "##,
    );
}

#[test]
fn look_alikes_stay() {
    check(
        r#"
        {"max_tokens":131072,"usage":{"total_tokens":482113,"prompt_tokens_details":{"a":12345678}}}
        {"tokens":[{"type":"Identifier","value":"¤¤","range":[0,3]},"hello","("],"pass":41}
        {"token":"Hello","logprob":-0.1}
        {"pagination":{"token":"¤¤"},"secrets":3,"auth":"none","credentials":"include"}
        {"secretKeyRef":{"name":"¤¤","key":"url"},"secret":{"secretName":"¤¤","defaultMode":420}}
        {"secrets":[{"name":"¤¤","valueFrom":"arn:aws:ssm:a:1:parameter/b","created_at":"2024-01-01"}]}
        {"passwordSecret":{"name":"¤¤","key":"password"},"cursor":"eyJ¤¤.¤¤","ssh_key":"ssh-rsa ¤¤"}
        {"name":"DB_PASSWORD","valueFrom":{"secretKeyRef":{"name":"db","key":"password"}}}
        {"password":"${DB_PASSWORD}","token":"{{ token }}","apiKey":"<your key>","secret":"****"}
        {"node_modules/a-cookie":{"version":"1.0.0","integrity":"sha512-¤¤"}}
        {"credentials":{"name":"credentials","title":"Keeper","built":"May 5","sha1":"¤¤"}}
        {"dependencies":{"cookie":"^0.4.1","jsonwebtoken":"9.0.0"},"PWD":"/home/ann"}
        {"paths":{"/oauth/token":{"post":{"summary":"Get one"}}},"primary_key":"¤¤"}
    "#,
    );
}

#[test]
fn a_key_among_like_entries_is_only_a_name() {
    check(
        r#"
        {"a":{"fix":"b","via":["c"]},"cookie":{"fix":"d","via":["e"]},"f":{"fix":"g","via":[]}}
        {"vulnerabilities":{"cookie":{"name":"cookie","severity":"low","via":["a"],"range":"<0.7"}}}
        {"get":{"threads":1,"done":48211},"security-token-key":{"threads":0,"done":48211},"b":{"threads":1,"done":2}}
        {"a":[{"by":"b","id":1}],"user_api_keys":[{"by":"c","id":2,"key":"@@"}],"d":[{"by":"e","id":3}]}
        {"a":{"value":"b","n":1},"api_key":{"value":"«hunter»","n":1},"c":{"value":"d","n":1}}
        {"a":{"before":"b","n":1},"api_key":{"before":"«hunter»","n":1},"c":{"before":"d","n":1}}
        {"hosts":{"db":"a","mq":"b"},"ports":{"db":"a","mq":"b"},"secrets":{"db":"«one»","mq":"«two»"}}
        {"a":{"db":"b","n":1},"password":{"db":"«hunter»","n":true},"c":{"db":"d","n":1}}
        {"js-tokens":{"version":"4.0.0","_shasum":"¤¤"},"cookie":"^0.4.1","jsonwebtoken":"9.0.0"}
        {"PT":"Portugal","PW":"Palau","PY":"Paraguay"}
        {"ID":"ann","PW":"«hunter»","IP":"a"}
        {"a":"alpha","b":"alpha","c":"alpha","db-credentials":"alpha","password":"«alpha»"}
    "#,
    );
}

#[test]
fn facts_under_a_secret_name_stay() {
    check(
        r#"
        {"Secrets":[{"RuleID":"a","Severity":"HIGH","Title":"A key","StartLine":1204,"Match":"@@"}]}
        {"serviceAccountToken":{"expirationSeconds":3607,"path":"token"}}
        {"api_keys":[{"id":"¤¤","status":"active","created_at":"2024-01-01","key":"«hunter»","uses":7}]}
        {"credentials":{"status":"valid","message":"@@","primary":"«hunter»"}}
        {"passwords":{"user":"«one»","service":"«two»","email":"«three»","state":"«Hunter-22»"}}
        {"token":{"id":"@@","expires":"2024-01-01","issued_at":"2023-01-01"}}
        {"secrets":{"hook_url":"«https://a.example/b»","card_number":"«4111»","type":"a","state":"b"}}
        {"token":{"symbol":"USDC","decimals":6,"address":"¤¤"}}
    "#,
    );
}

#[test]
fn values_that_no_credential_has_stay() {
    check(
        r#"
        {"spdx_license_key":"Apache-2.0","license_key":"gpl-2.0-plus","licence_keys":["NAIST-2003"]}
        {"license_key":"«ABCD-EFGH-JKLM»","licenseKey":"@@"}
        {"_score_cookies":"-1","cookie":1,"sk_cookie":"3fa2","tcp_cookie":409712}
        {"token":"GITHUB_TOKEN","password":"«MY_PASSWORD»","Authorization":"Bearer {{token}}"}
        {"Cookies":"Cookies","secret":"*****(redacted)","adminPasswordKey":"admin-password"}
        {"A.Authorization/7.0":{"files":["lib/net462/A.AspNetCore.dll"]}}
    "#,
    );
}

#[test]
fn a_key_of_no_known_use_goes_by_its_look_and_its_owner() {
    check(
        r#"
        {"key":"«aB¤¤Xy7Zk2m»","mergeKey":"9f3c07be51da46e8b2c79f3c07be51da","cache_key":"aB¤¤Xy7Zk2m"}
        {"stripe":{"key":"@@"},"issue":{"key":"¤¤"},"session":"«¤¤a7»","TOTP_SEED":"«¤¤a7»"}
        {"PASSWORD_ADMIN":"«Blue-Falcon-77»","password_for_shop":"plain-words"}
    "#,
    );
}

#[test]
fn disguises() {
    check(
        r#"
        {"pa\u0073sword":"@@","note":"pa\u0073sword\u003d«a\u0062c¤¤» \u00e9"}
        {"url":"postgres:\/\/app:@@\u0040db\/shop"}
        {"password":"@@","password":"@@","a":{"token":"@@"},"a":1}
        {"kind":"Secret","data":{"a":"@@"},"data":{}}
        {"a":"{\"kind\":\"Secret\",\"data\":{\"ca\":\"@@\"}}\n"}
        {"a":1, /* password=@@*/ "b":2 // "token": "@@"⏎}
        {"a":1}⏎{"token":"@@"}
        {"password='«b c»'":{"other":"stays"},"list":["password","token:'«a b»'",1]}
    "#,
    );
}

#[test]
fn a_private_key_in_lines_or_comments() {
    let cases = r#"
        ["-----BEGIN KIND-----\n","«¤¤\n»","«ab==\n»","-----END KIND-----\n","¤¤"]
        //«-----BEGIN KIND-----»⏎//« ¤¤»⏎//« -----END KIND-----»⏎{}
    "#;
    check(&cases.replace("KIND", &["PRIVATE", "KEY"].join(" ")));
}

#[test]
fn json_deeper_than_the_reader_follows() {
    let wrap = |inner: String, _| serde_json::json!({ "body": inner }).to_string();
    check(&(0..12).fold(r#"{"password":"@@"}"#.to_owned(), wrap));
}

#[test]
fn secret_keys_stay_distinct() {
    let [a, b] = ['a', 'b'].map(github_token);
    let redacted =
        redact(&format!(r#"{{"{a}":1,"[REDACTED]#2":2,"{b}":3,"{a}":4,"x":{{"{b}":5}}}}"#));
    let expected =
        r#"{"[REDACTED]":1,"[REDACTED]#2":2,"[REDACTED]#3":3,"[REDACTED]":4,"x":{"[REDACTED]":5}}"#;
    assert_eq!(redacted, expected);
    let numbered = redact(r#"{"/a?token=one1":1,"/a?token=two2":2}"#);
    assert_eq!(numbered, r#"{"/a?token=[REDACTED]":1,"/a?token=[REDACTED]#2":2}"#);
    assert_eq!(redact(&numbered), numbered);
}

#[test]
fn the_deepest_document_needs_no_deep_stack() {
    check(&format!("{}\"@@\"{}", r#"{"password":"#.repeat(1024), "}".repeat(1024)));
}
