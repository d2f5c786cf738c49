//! Outputs that name a secret in their own way, or from some distance.

use crate::documents;
use crate::texts::check;

#[test]
fn forms_and_accessibility_snapshots() {
    check(
        r#"
        - textbox "Email" [ref=e4]: ann⏎- textbox "Password" [active] [ref=e5]: «two words»
        - textbox "Please enter your new password *" [ref=e5]: "«a: b»"
        - textbox "Password" [ref=e5]:⏎  - /placeholder: Yours⏎  - text: «hunter»
        - textbox "Password" [ref=e5]⏎- button "Show": now
        uid=1_5 textbox "API key" required value="«hunter»"
        await page.getByRole('textbox', { name: 'Password' }).fill('«Blue-Falcon-77»');
        <input value="«hunter»" id="a" type="password"><input name="q" value="¤¤">
        <input type="submit" value="Save" name="new_password">
        <meta name="csrf-token" content="@@">
        <key>Password</key>⏎<string>«hunter»</string>
    "#,
    );
    documents::check(r#"{"element":"Password textbox","ref":"e5","text":"«Hunter-22»"}"#);
}

#[test]
fn scanners_reports() {
    check(
        r#"
        Detector Type: A⏎Raw result: @@⏎Commit: ¤¤
        Finding:     «a = "¤¤"»⏎Secret:      @@⏎RuleID:      a
        Finding: a weak cipher⏎Severity: low
    "#,
    );
    documents::check(
        r#"
        {"DetectorName":"A","Raw":"@@","RawV2":"«a:¤¤»","Source":{"commit":"¤¤","line":1204}}
        {"RuleID":"a","Match":"«k = hunter»","Secret":"«hunter»","Line":"k = @@;","Commit":"¤¤"}
        {"check_id":"generic.secrets.a","extra":{"lines":"send(\"@@\")","fingerprint":"¤¤"}}
        {"ruleId":"generic-api-key","locations":[{"region":{"snippet":{"text":"@@"}}}]}
        {"break_type":"A","matches":[{"match":"@@","type":"a"}]}
        {"raw_source_code_extract":"@@"}
        {"test_name":"hardcoded_sql_expressions","code":"run(\"¤¤\")"}
    "#,
    );
}

#[test]
fn what_secret_stores_send_back() {
    documents::check(
        r#"
        {"lease_duration":0,"data":{"data":{"stripe":"@@","mode":"live"}}}
        {"payload":{"data":"@@","dataCrc32c":"12"}}
        {"AccessorID":"¤¤","SecretID":"@@"}
        {"CiphertextBlob":"¤¤","Plaintext":"@@"}
        [{"keyName":"key1","value":"@@"},{"type":"api_key","key":"@@"}]
        {"name":"db.password","setting":"«Hunter-22»"}
        {"ssid":"home","key":"«hunter»"}
        {"bcrypt_hash":"a","result":"«hunter»"}
        {"type":"random_password","instances":[{"attributes":{"length":16,"result":"«a1W!xy-j9g»"}}]}
        {"name":"projects/1/secrets/db/versions/1","payload":{"data":"@@"}}
        {"secret_id":"@@","secret_id_ttl":0}
        {"name":"ci","api_key":"@@","encoded":"@@"}
        {"name":"ci-api-key","encoded":"@@"}
        {"type":"api_keys","attributes":{"name":"agent","key":"@@"}}
        {"type":"issues","attributes":{"key":"¤¤"}}
        {"functionKeys":{"default":"@@"},"function_key":"F1"}
        {"github-oauth":{"github.com":"@@"},"oauth":{"client_id":"¤¤","prompt":"login"}}
        {"encrypt":"«¤¤a7»"}
        [{"routing_key":"«¤¤a7»"},{"routing_key":"orders.created"}]
        {"basic.auth.user.info":"«ann:hunter»"}
        {"columns":[{"name":"id"},{"name":"password"}],"rows":[[1,"«hunter»"]]}
    "#,
    );
}

#[test]
fn tables() {
    check(
        r#"
        user,password,role⏎ann,«hunter»,admin⏎"b,b","«a,b»",guest⏎⏎one,two,three
        User name,Access key ID,Secret access key⏎ann,¤¤,@@
        user	password⏎ann	«hunter»
        id | password⏎---+---------⏎ 1 | «hunter»⏎(1 row)
        | Service | Token |⏎|---|---|⏎| db | @@ |⏎| mq | unused |
        NAME   TOKEN                AGE⏎ci     @@   3d
        NAME      SECRETS   AGE⏎default   1         3d
        | name | string |⏎| password | string |⏎| email | string |
        user, password, host,⏎port, name, timeout,
        RSAPrivateKey,⏎Ed448PublicKey,
        INSERT INTO users (name, password) VALUES ('a)', '«hunter»'), ('bob', NULL),⏎('c', '«a, b»');
    "#,
    );
}

#[test]
fn a_value_some_way_from_its_name() {
    check(
        r#"
        A temporary password is generated for root@localhost: «k9$Lm2!vQx7p»
        The password for the elastic user is «Blue-Falcon-77»
        Use this password to proceed:⏎⏎@@⏎
        Unseal Key 1: @@
        API key created: @@
        credentials: admin / «hunter22»
        $ echo $API_TOKEN⏎@@
        args:⏎  - --password⏎  - «Hunter-22»
        const key = process.env.API_KEY || "@@";
        char password[] = "«Hunter-22»";
        let secret = String::from("@@");
        API_TOKEN ?= «hunter»
        - value: «hunter»⏎  name: API_TOKEN⏎- value: ¤¤⏎  name: LEVEL
        - key: API_TOKEN⏎  sync: false⏎  value: «hunter»
        variable "db_password" {⏎  type = string⏎  default = "«hunter»"⏎}
        │ password │ «Blue-Falcon-77» │
        DB_PASSWORD,«Blue-Falcon-77»
        Token(value=@@, expires=1)
        public string ApiKey { get; set; } = "@@";
        https://example.com/reset-password/@@?a=1
        my pw is «Hunter-22»
        Recovery code: @@
        run /password:«hunter» /user:ann
        weather_key = "«¤¤a7»"
        senha=«hunter» and contraseña: «hunter» and 密码：«hunter» and mot de passe : «hunter»
    "#,
    );
}

#[test]
fn an_id_near_a_secret_name_stays() {
    check(
        r#"
        token refreshed for session: ¤¤
        token validation failed: ¤¤
        level=info msg="bad token" trace=¤¤
        password authentication failed for user "Admin2024"
        Invalid password for user: admin123
        secret name: ¤¤
        Cache restored from key: Linux-build-cache-¤¤¤¤
        Installing gpg-keys-0:44-0.1.noarch
        Release GPG key: 9F3C07BE51DA46E8B2C7
        ii  passwd  1:4.8.1-1ubuntu5.20
        testResetsPassword⏎testSha256Digest
    "#,
    );
}

#[test]
fn commands_and_calls_that_hand_a_secret_over() {
    check(
        r#"
        echo "@@" | docker login -u ann --password-stdin
        echo 'root:«Hunter-22»' | chpasswd
        gh secret set DEPLOY --body "@@" --repo ann/shop
        htpasswd -b .htpasswd ann «Hunter-22»
        kubectl create secret generic db-1 --from-literal=url=@@
        ConvertTo-SecureString "«Hunter-22»" -AsPlainText
        ldapsearch -x -w «hunter» -b dc=a
        openssl enc -k «hunter» -in a
        openssl req -key a.pem -keyout b.pem
        login -pfl ann
        smbclient //a/b -U ann%«Hunter-22»
        sqlplus scott/«hunter»@orcl
        db.example.com:5432:shop:ann:«hunter»
        .example.com	TRUE	/	TRUE	1900000000	sid	@@
        server.login("ann@example.com", "«Hunter-22»")
        create user ann identified by '«Hunter-22»';
        the objects identified by a URL
        Authorization: GenieKey @@
        echo 'root:«TqdGxcaEDFhQ»' | chpasswd
        stats auth admin:«Hunter-22»
        username ann privilege 15 secret 0 «Hunter-22»
        > USER ann⏎> PASS «Hunter-22»
        jwt.sign({ id, role: 'Admin2024' }, '@@', { expiresIn: '1h' })
        client("getUserByID", "XMLHttpRequest")
        $env:DEVOPS_PAT = "@@"
    "#,
    );
}

#[test]
fn data_after_a_secret_name_reads_as_it_would_in_a_document() {
    check(
        r#"
        start⏎credentials: {"a":"«x»"}⏎a plain line
        loaded credentials: {"a":"«hunter»","b":{"c":"«hunter»"},"type":"file"} from disk
        passwords = {'ann': '«hunter»'} and {'bob': 'plain'}
        sent credentials=[{"prod":"«hunter»"}] twice
        password: {"type":"string","minLength":8}
        secret: {"secretName":"db"}
        fetch(url, { credentials: { mode: 'cors' } })
    "#,
    );
}

#[test]
fn what_real_documents_keep_under_secret_names() {
    check(
        r#"
        Postman-Token: ¤¤
        PackageVerificationCode: ¤¤
        an address such as https://username:password@example.com/a
        rule @password:filter applied
        set password = '{{ settings["password"] }}';
        <download auth="sspi"/>
        sign({⏎  privateKey: privateKey⏎})
        headers = {"Authorization": f"ApiKey {key}"}
    "#,
    );
    documents::check(
        r#"
        {"id":"third-party-cookies","displayValue":"8 cookies found"}
        {"secret":"«3 blind mice»"}
        {"Authorization":"Basic <credentials>","password":"***HIDDEN***"}
        {"shop_auth":{"type":"oauth2","flow":"implicit"}}
        {"apikey":[{"type":"string","key":"in","value":"header"},{"type":"string","key":"key","value":"X-Id"}]}
        {"apikey":[{"type":"string","key":"key","value":"@@"}]}
        {"macro.new_password":{"name":"new_password","unique_id":"macro.new_password","sql":"select 1"}}
    "#,
    );
}

#[test]
fn keys_in_other_wrappings() {
    let id = format!("{}IA{}", "AK", "Q7ZK2MXW5RTQ7ZK2");
    check(&format!(
        "Public-Lines: 1⏎¤¤⏎Private-Lines: 2⏎«¤¤⏎¤¤==»⏎Private-MAC: ¤¤
        -----BEGIN OpenVPN Static key V1-----⏎@@⏎-----END OpenVPN Static key V1-----
        ann,«{id}»,«{}/a+b»
        echo $1$2 costs.EncryptedFieldTransformer",
        "q7Zk2mXw9RtB4nVc8L".repeat(2)
    ));
}
