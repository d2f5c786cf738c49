//! Cases on both sides of where a rule ends: each differs from a neighbour in one condition.

use crate::cases::{self, github_token, redact};
use crate::texts::check;

fn check_documents(documents: &str) {
    cases::check(documents, redact);
}

#[test]
fn where_a_bare_value_ends() {
    check(
        r#"
        x password=ab y password=«abc» z
        x password=«ab'cd» y and 'password=«abcd»' z
        x password=«a1b(c)» y (password=«a1b[c]») z
        x (password=«ab)!c») [password=«abcd»] y
        x password=«a1b<cd»</b> y password=«ab\cd» z
        x password=«abcd»&& y password=«abcd»; z password=«abcd»,'e'
        x password=«abcd».
        x password=«hunter2». Next, token: «hunter2».
        x password=«abcd.»,next=1
        x password=«ab;cd» y password=«abcd»;User Id=app
        x password=«ab,two» words=1
        x password=«abcd»&a[0]=1
        x password=«(abcd)» y password= (abcd) z password: [abcd]
        x password=«<a/b=c» d> y
        https://example.com/?password=«ab,cd»&e and <a href=/?password=«abcd»>
        a;password=«two» words⏎b;
        a;password=«{ab» cd⏎}
        a;password=«{ab; cd}»;b=1
        x password=<your password> y
        DB_PASSWORD=@@ more words
        DB_PASSWORD=«short1 more words» next: 1
        DB_PASSWORD=«two words» && run
        DB_PASSWORD=«two words» LEVEL=3
        DB_PASSWORD=«word»; run it
        db_password=«word» more words
        AUTH=«word» more words
        mnemonic: «one two three four five six seven eight nine ten eleven twelve»
        x mnemonic="«one two three four five six seven eight nine ten eleven twelve»"
        mnemonic: «access two three four five six seven eight nine ten eleven twelve»
        mnemonic: one two three four five six seven eight nine ten eleven
    "#,
    );
}

#[test]
fn quotes_and_links() {
    check(
        r#"
        password = """«two words»"""
        log("password=" + a); log("password=", a); log("password="); b("c")
        log('a password=' ); more
        log("a password=" more)
        log("password=" more "a")
        password="« two»" token="write" password="«write»"
        password="«Password»" secret_key="Secret key"
        Authorization: "Bearer @@"
        password::new and password://host and password==abcdefgh
        a/password:abcdefgh and a/password: «abcdefgh»
        password > abcdefgh
        usage: <password> then more
        <password>@@
        <password>hunter
        <password a="b"/>hunter</b>
        </password>hunter</b>
        <password>⏎  «hunter»⏎</password>
        --token -v ¤¤ and --token bot ¤¤
        password «abcde12» and password abcd12 and token abcde12
        password 'hunter' and PASSWORD hunters
        DB_PASSWORD swordfish and ENV db_password swordfish
        password - @@ and password	@@
        scope token:read and token:«read1» and password:«read»
        x token:"«reading»"
        secrets @@ and client_secret "@@" and secret "a-4f9c07be"
    "#,
    );
}

#[test]
fn code_or_secret() {
    check(
        r#"
        x password=«!2,x» y password=$(cat /a:b+c)
        x password=db.password y password=«db.other» z password=Vault::KEY
        x password: db.secret
        x password=«db.secret» y
        x password=read(a) y password=«read(¤¤)» z password=env!("A")
        x password=«read(a»
        x password=«r3ad(a)» y
        x password: r3ad(a)
        x password: Sunshine; y
        x password: «Sunshine» y
        x password: SunshineRef y
        x token: AuthToken y
        x password: «AuthToken» y
        x password: «sunshine»; y
        f(password=$value) f(password=«value») f(password=oldSecret)
        x password: oldSecret; y password=«oldSecret»; z
        x password = value and password = «two-words»
        password = value;
        self.password = value
        a⏎  password = old_value⏎  password = oldSecret⏎  password = value or 1
        x token: 1.2.3 y token: «12345678» z password: «1234»
        x token: mismatch y
        token: mismatch found
        token: mismatch 'a'
        token: «mismatch»
        x token: «incomprehensible» y
        x token=«mismatch» y password=«missing»
        password: missing!
    "#,
    );
}

#[test]
fn parameters_and_schemes() {
    check(
        r#"
        /a?sig=«abcd» and sig=abcd and sig=@@ and sig: ¤¤
        /a?sid=@@&key=«¤¤%2Fa» and sid=¤¤
        /a?b=1&sid=@@&session=@@&sessionid=@@&hmac=@@&code=@@
        /a?key=a%2F¤¤.jpg&b=1
        /a?key=«¤¤.jpg»&b=c/d
        sent Bearer «abc123» and Bearer ab123 and Bearer error=¤¤
        sent Bearer «one-two-three» and Bearer one-two and Bearer YOUR_TOKEN_HERE
        sent Bearer «incomprehensibilities» and Bearer read/write
        sent Bearer uncharacteristically and Bearer «one-two-three-four»
        sent Bearer swordfish
        Bearer swordfish twice
        the pallbearer ¤¤
        sent Basic «abcdefg=» and Basic abcde= and Basic ¤¤.a
        Cookie: a="«b c»"; d=; e=«f»; Path=/g
        Cookie: a=; b=«c»
        Cookie: «¤¤==»
        Cookie: «¤¤=»
        -H 'Authorization: OAuth «a="b"»' more
    "#,
    );
}

#[test]
fn logins() {
    check(
        r#"
        https://example.com:8443/a@b https://app:«8443»@example.com
        https://app:«ab@cd/ef»@example.com
        https://app:«ab»@example.com/a@b
        https://app:«ab»@host/@scope/a
        https://app:«ab»@example.com/ann@b and https://app:«ab»@host:80/ann@b
        https://example.com:a/@scope and https://example.com:${PORT}/a@b
        https://@@:«a»@example.com https://q7Zk2mXw9RtB4nV@example.com https://¤¤.a@example.com
        x app:«hunter»@db:54 and app:hunter@db:5 and app:hunter@db:54x
        x app:«hunter2»@db/shop and app:hunter@db/shop
        x app:«q7Zk2mXw9RtB»@db.example and app:q7Zk2mXw9RtB@db and app:q7zk2mxw9rtb@db.example
        x :hunter@db:5432 and a/app:hunter@db:5432 and app:hunter@1.2:5432
        tcp://app:«hunter»@tcp(db:3306)/shop
    "#,
    );
}

#[test]
fn commands() {
    check(
        r#"
        mysql -p«hunter» && ls -pabc
        mysql shop && ls -pabc
        /usr/bin/mongo \⏎  -p «hunter»; ls
        mongo -p -v hunter
        mongo -p 80:80 and mongo -p «8080»
        login -u ann:staff and login -u ann:«hunter2» and login -u a+b:hunter2
        curl -u ann:«1000» and curl -u http://a and curl -uann:«hunter»
    "#,
    );
}

#[test]
fn yaml_blocks() {
    check(
        r#"
        password: >-⏎  «one»⏎⏎port: 1
        password: |⏎    «one⏎ ⏎    two»⏎port: 1
        passwords:⏎- «one»⏎- '«two»'⏎# note⏎port: 1
        credentials:⏎  # note⏎  none: {}⏎  key: one⏎  text: |⏎    «"one" two»⏎    «name: one»⏎  name: one
        credentials:⏎  description: |⏎    one⏎  other: «two»
        auth:⏎  one: two⏎  three: @@
        items:⏎- data:⏎    a: «one»⏎⏎  kind: Secret⏎- data:⏎    a: two⏎  kind: ConfigMap
        data:⏎  a: one⏎---⏎data:⏎  a: «two»⏎kind: Secret
        data:⏎  a: one⏎kind: ConfigMap⏎kind: Secret⏎spec:⏎  data:⏎    a: two
        kind: Secret⏎ref:⏎  kind: Pod⏎data:⏎  a: «one»
        kind: SecretStore⏎data:⏎  a: one
    "#,
    );
}

#[test]
fn private_keys_with_parts_missing() {
    let cases = r#"
        a BEGIN KIND-⏎¤¤⏎and -BEGIN KIND.⏎¤¤
        -----BEGIN KIND-----⏎and so on
        «-----BEGIN KIND-----⏎abababababababab»⏎abababababababa
        «-----BEGIN KIND-----⏎a1b2»⏎a1b
        «---- BEGIN SSH2 ENCRYPTED KIND ----⏎¤¤⏎---- END SSH2 ENCRYPTED KIND ----» more
        «-----BEGIN KIND-----⏎a note⏎¤¤⏎a note⏎-----END KIND-----»
        some words⏎-----END KIND-----
        abababababababa⏎«abababababababab⏎-----END KIND-----»
        ¤¤⏎ab⏎cd⏎-----END KIND-----
        ¤¤⏎-----OTHER KIND-----
    "#;
    check(&cases.replace("KIND", &["PRIVATE", "KEY"].join(" ")));
}

#[test]
fn a_prefix_in_the_middle_of_a_word() {
    let (token, weak) = (github_token('a'), format!("{}-{}", "sk", "q7Zk2mXw9RtB4nVc8L".repeat(2)));
    let base64 = "QUJD".repeat(15);
    check(&format!(
        "x«{token}»\nx{weak}\n«{weak}».\n\x1b[1m«{weak}»\n{base64}/{weak}\n{}/«{weak}»",
        &base64[3..]
    ));
    check(&format!("x«{}_pat_{}»", "github", "q7Zk2mXw9R".repeat(9)));
}

#[test]
fn a_weak_prefix_needs_a_body_that_is_no_words() {
    let (prefix, word) = ("tskey", "ba".repeat(12));
    check(&format!(
        "{prefix}-some-quite-ordinary-words\n«{prefix}-{word}»\n{prefix}-{}\n\
         «{prefix}-some-words-1234567890»\n{prefix}-some-words-123456789",
        &word[1..]
    ));
}

#[test]
fn a_format_s_lead_has_its_least_length() {
    let body = format!(":{}{}", "AA", "q7Zk2mXw".repeat(4));
    check(&format!("a long way in «123456{body}»\na long way in 12345{body}"));
}

#[test]
fn each_kind_of_escape_is_seen_through() {
    check(
        r#"
        password\x3d«hunter»\nmore
        password\u003d«hunter»\tmore
        password%3D«hunter»\rmore
        password=\'«two words»\' and password%3D&#39;«two words»&#x27; and password%3D&#34;«a b»&#34;
        &lt;password&gt;«hunter»&lt;/password&gt;
        password%+3hunter and password%253D«hunter»
    "#,
    );
}

#[test]
fn cut_off_json() {
    check(
        r#"
        a {"b":[1],"kind":"Secret","data":{"c":"«d»"},"e":tr
        a {"b":1} {"kind":"Secret","data":{"c":"«d»"}} {"data":{"c":"d"}}
        a { "kind":"Secret","data":{"c":"«d,}»","e":"«f»
    "#,
    );
}

#[test]
fn names_that_are_sentences_or_routes() {
    check_documents(
        r#"
        {"the old db password":"«hunter»","say the old db password":"hunter"}
        {"now say the old db password":"hunter","now say the new db password":"@@"}
        {"check(password":"hunter","/a/password":"«hunter»","/b/password":{"a":"b"}}
        {"has_password":"hunter","password_hash":"«hunter»","auth_for_shop":"¤¤"}
        {"passes":"¤¤","MAIL_PASS":"«hunter»","boarding_pass":"hunter","OLDPWD":"/a","dbPwd":"«/a»"}
        {"next_scan_token":"¤¤","NEXT_SCAN_TOKEN":"@@","prevThingToken":"¤¤"}
    "#,
    );
}

#[test]
fn what_clears_a_secret_name() {
    check_documents(
        r#"
        {"/oauth/token":{"get":"¤¤"},"/other/token":{"a":"@@"},"credentials":{"get":"«a»"}}
        {"token":"write","password":"«write»"}
        {"cookie":"«1.0»","dependencies":{"cookie":"«xyz»"},"requires":{"cookie":"1.0"}}
        {"token":"a","line":1,"secret":"«abc»"}
        {"security":{"api_token":["«abc»"]},"other":[{"api_token":["«abc»"]}]}
        {"security":[{"api_token":"«abc»"}]}
        {"secrets":999,"auth":12345,"pin":123,"otp":1.2345,"db_auth":1.23456}
        {"password":{"version":"1","a":"«b»"},"secret":{"resolved":"«a»"}}
        {"credentials":{"name":"credentials","title":"a","value":"«b»"}}
        {"credentials":{"name":"other","title":"a","x":"«b»"}}
        {"password":{"name":"password","x":"«b»"}}
        {"secret":{"apiVersion":"v1","kind":"a","x":"b"},"secrets":{"apiVersion":"v1","x":"«a»"}}
        {"password":{"name":"a","key":"«b1»"},"passwd":{"key":"«b»"},"api_key":{"name":"a","key":"«b»","c":"«d»"}}
        {"secret":{"name":"a","key":"@@","items":["b"],"other":"«c»"}}
        {"password":{"type":"string","enum":["a","@@"],"x-a":"b","x-example":"«c»"}}
        {"password":{"type":"object","properties":{"type":{"default":"«a»","title":"b"}}}}
        {"auth":{"line":1,"a":"¤¤"},"tokens":{"line":1,"a":"¤¤"}}
    "#,
    );
    for number in [r#""secrets":1000"#, r#""auth":123456"#, r#""db_pass":123456"#, r#""passwd":3"#]
    {
        assert!(redact(&format!("{{{number}}}")).contains("REDACTED"), "{number}");
    }
}

#[test]
fn a_mask_of_any_size_is_followed() {
    let (padding, unmarked) = ("false,".repeat(300), r#""a","#.repeat(300));
    check_documents(&format!(r#"{{"after":[{unmarked}"«b»"],"after_sensitive":[{padding}true]}}"#));
}

#[test]
fn pairs_and_lists() {
    check_documents(
        r#"
        {"name":"password","values":["«a»"],"other":["b"],"text":"c","content":"@@"}
        {"name":"password","values":"a"}
        [{"name":"code","value":"«aB¤¤Xy7Zk2m»"},{"name":"key","value":"¤¤"}]
        {"name":"salt","schema":{"default":"¤¤"}}
        {"name":"secrets","value":3}
        {"type":"Opaque","data":{"a":"«b»"}}
        {"type":"helm.sh/release.v1","data":{"a":"«b»"}}
        {"type":"other","data":{"a":"b"},"kty":1,"d":"c"}
        {"kind":"Secret","items":[{"data":{"a":"b"}}]}
        ["--password","-v","--token","«-abcdefgh»","--secret","--verbosely","--passwd",["a"]]
        {"a":["b","password","@@"],"c":["b","password","hunter2"],"d":["b","password","¤¤-a"]}
        {"a":["password","«hunter2x»","b"],"c":["password","hunter2"],"d":["password","two words"]}
        {"a":[["password","«two words»"],1],"b":[["password","token"],1],"c":[["password",123],1]}
        {"headers":["Cookie","«two words»","a","b"],"rawHeaders":["Cookie","«word»","a","b"]}
        {"command":"mongo","args":["-p","«hunter»"]}
        {"command":["-p","hunter","mongo"]}
        [[1],["id","user","password"],[1,"a","b"]]
        [["id 1","user","password"],[1,"a","b"]]
        [["password","email"],["user","ann"]]
        {"cols":["password","user"],"data":[["«a»","b"],{"c":"d"}]}
        {"a":1} // note⏎// password=«hunter» and password=«hunter»⏎/* note */
    "#,
    );
    let key = r#"["-----BEGIN KIND-----","Version: 2","«abc»","a b","abc"]"#;
    check_documents(&key.replace("KIND", &["PRIVATE", "KEY"].join(" ")));
}
