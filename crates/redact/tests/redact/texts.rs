//! Each case is checked as plain text, and as a string in a document, and in every dress.

use crate::cases::{self, redact, redact_text};

pub(crate) fn check(texts: &str) {
    cases::check(texts, redact_text);
    crate::dresses::check_texts(texts);
    cases::check(texts, |text| {
        let json = redact(&serde_json::json!({ "message": text }).to_string());
        cases::read(&json).root().get("message").unwrap().as_str().unwrap().into_owned()
    });
}

#[test]
fn assignments() {
    check(
        r#"
        login failed user=app password=@@ retry=3
        password=@@ retry=3
        sent token=@@, then waited
        (apiKey=@@)
        the secret was set with db.password=@@.
        user=app&password=@@&remember=1
        user[password]=@@&user[name]=ann
        user%5Bpassword%5D=@@&next=1
        password=«p&ss;w,o)rd!x» next=1
        password="«two words»" next=1
        password='«it"s»' next=1
        password="«a\"b c»" next=1
        level=info password: @@ user: ann
        login with password: «hunter» failed
        {User:ann Password:@@ Port:5432}
        Config { user: "ann", password: "@@" }
        Login(user=ann, password=@@)
        {'password': '@@', 'user': 'ann'}
        {'api_keys': ['@@', '@@'], 'user': 'ann'}
        :password => "@@"
        token := "@@"
        password: str = "@@"
        secret = b'@@'
        os.environ["API_KEY"] = "@@"
        define('DB_PASSWORD', '@@');
        export AWS_SECRET_ACCESS_KEY=@@
        PGPASSWORD=@@ psql -h db
        DB_PASSWORD=«correct horse battery»
        DB_PASSWORD=«a;b=c&d»
        A=1⏎STRIPE_KEY=@@⏎B=2
        [default]⏎aws_secret_access_key = @@⏎region = us-east-1
        //registry.example.com/:_authToken=@@
        java -Ddb.password=@@ -jar a.jar
        Your API key: @@
        **Password:** @@
        the password is @@
        machine example.com login ann password @@
        ENV NPM_TOKEN @@
        ENV DB_PASSWORD «swordfish»
        define('DB_PASSWORD', '«sunshine-and-rain»');
        the password is «hunter2»
        Invalid API key provided: @@
        signed with secret @@
        token: «swordfish» # old
        get(url, auth=('«ann»', '«hunter»'))
        WEBHOOK_URL=«https://chat.example.com/hooks/¤¤»
        | password | @@ |
        client.setPassword("@@")
        start token: @@
        [db]⏎password = «hunter»⏎  secret = «swordfish»
        CREATE USER ann IDENTIFIED BY '«hunter»';
        CREATE USER ann WITH PASSWORD '«hunter»';
        Server=db;User Id=app;Password=@@;Pooling=true
        Server=db;Password=«two words»;Pooling=true
        Driver=x;PWD=«{a;b}»;UID=sa
        AccountName=a;AccountKey=«¤¤+/==»;EndpointSuffix=example.net
        Endpoint=sb://a/;SharedAccessKeyName=Root;SharedAccessKey=«¤¤=»
        ParameterKey=DBPassword,ParameterValue=@@ ParameterKey=Size
    "#,
    );
}

#[test]
fn coloured_logs_and_multipart_forms() {
    check("\x1b[3mtoken\x1b[0m\x1b[2m=\x1b[0m@@ \x1b[32mpassword: \x1b[1m@@\x1b[0m");
    check("form-data; name=\"password\"\r⏎\r⏎@@\r⏎--boundary");
}

#[test]
fn markup() {
    check(
        r#"
        <user>ann</user><password>@@</password>
        <wsse:Password Type="text">@@</wsse:Password>
        <secret><![CDATA[@@]]></secret>
        <add key="ApiKey" value="@@"/>
        <name>db.password</name><value>@@</value>
        <login user="ann" password="@@"/>
        {&quot;password&quot;:&quot;@@&quot;}
        db:⏎  user: ann⏎  password: @@⏎  port: 5432
        db:⏎  password: «correct horse battery» # old⏎  port: 5432
        db:⏎  password: «postgres»⏎  port: 5432
        password: !!str @@
        private_key: |⏎  «one⏎  two»⏎port: 1
        credentials:⏎  github: @@⏎  others:⏎    - "@@"⏎port: 1
        env:⏎- name: DB_PASSWORD⏎  value: @@⏎- name: LEVEL⏎  value: ¤¤
        users:⏎- user:⏎    client-key-data: @@⏎    client-certificate-data: ¤¤
        data:⏎  ca: @@⏎kind: Secret⏎metadata:⏎  name: ¤¤⏎---⏎kind: ConfigMap⏎data:⏎  a: ¤¤
        kind: Secret⏎stringData:⏎  a.txt: |⏎    @@⏎type: Opaque
    "#,
    );
}

#[test]
fn urls() {
    check(
        r#"
        postgres://app:@@@db.example.com/shop
        postgres://app:«¤¤/»@db:5432/shop
        postgres://app:«12/¤¤»@db:5432/shop
        postgres://app:«a@¤¤?b»@db:5432/shop
        postgres://db:5432/shop?user=ann@example.com http://localhost:3000/@scope/a
        redis://:@@@cache:6379/0
        amqp://app:«p@ss/w#rd»@mq.example.com/a
        https://x-access-token:@@@example.com/a.git
        https://@@@example.com/a.git
        dial app:«hunter»@db:5432/shop failed
        app:@@@db.example.com/shop
        proxy=app:«q7Zk2mXw9RtB»@10.0.0.1
        app:@@@tcp(db:3306)/shop
        jdbc:oracle:thin:app/@@@db:1521/shop
        jdbc:mysql://db/shop?user=app&password=@@&ssl=true
        https://example.com/a?page=2&access_token=@@&sort=asc
        https://example.com/a#id_token=@@&state=¤¤
        https://example.com/a?X-Amz-Expires=60&X-Amz-Signature=@@
        https://example.com/a?Expires=1&Signature=@@&Key-Pair-Id=¤¤
        https://example.com/a?sv=2024&sig=«¤¤%2B%3D»&sp=r
        https://example.com/a?key=@@
        https://example.com/callback?code=@@&state=¤¤
        <a href="https://example.com/?a=1&amp;token=@@">here</a>
        https://example.com/?next=https%3A%2F%2Fa.example%2F%3Ftoken%3D@@%26page%3D2&b=1
        dsn=postgres%3A%2F%2Fapp%3A@@%40db%2Fshop
        https:\/\/app:@@@example.com\/a
    "#,
    );
}

#[test]
fn urls_inside_urls_lose_their_password_in_one_go() {
    let once = redact_text(&format!("{}app:hunter@db.example.com", "a://".repeat(30)));
    assert!(once.starts_with(&"a://".repeat(29)) && once.ends_with("[REDACTED]@db.example.com"));
    assert_eq!(redact_text(&once), once);
}

#[test]
fn headers_and_commands() {
    check(
        r#"
        curl -H 'Authorization: Bearer @@' https://example.com
        curl -H "X-Api-Key: @@" https://example.com
        Authorization: @@⏎Accept: text/html
        Authorization: token @@
        Proxy-Authorization: Digest «username="a", response="¤¤"»⏎Host: a
        map[Authorization:[Bearer @@] Accept:[a]]
        sent Bearer @@ twice
        Bearer «swordfish»
        sent Basic «dXNlcjpwYXNz» twice
        Cookie: a=@@; b=@@⏎Host: a
        Set-Cookie: id=@@; Path=/; HttpOnly
        serve --password @@ --port 80
        serve --token=@@ --port 80
        curl -s -u ann:«hunter» https://example.com
        curl --user "ann:@@" https://example.com
        mysql -u root -p@@ shop
        mariadb -p'@@' shop
        mongosh -u ann -p @@ shop
        sshpass -p @@ ssh -p 2222 host
        docker login -u ann -p @@ example.com
        redis-cli -h cache -a @@ ping
        sqlcmd -S db -P @@
    "#,
    );
}

#[test]
fn json_in_text() {
    check(
        r#"
        got {"user":"ann","password":"@@"} from the client
        {"user":"ann","password":"@@
        ser":"ann","password":"@@"}
        sent {"env":[{"value":"@@","name":"DB_PASSWORD"},{"na
        sent {"credentials":{"primary":["@@","@@
        applied {"kind":"Secret","data":{"ca":"@@"}} in 2 s
        body="{\"inner\":\"{\\\"apiKey\\\":\\\"@@\\\"}\"}" status=200
        q=%7B%22password%22%3A%22@@%22%7D
        got {"pa\u0073sword":"@@", oops
    "#,
    );
}

#[test]
fn private_keys() {
    let cases = r#"
        key: «-----BEGIN RSA KIND-----⏎¤¤⏎¤¤==⏎-----END RSA KIND-----» loaded
        «-----BEGIN PGP KIND BLOCK-----⏎Version: 2⏎⏎¤¤⏎-----END PGP KIND BLOCK-----»
        «-----BEGIN KIND----- ¤¤ ¤¤ -----END KIND-----»
        «-----BEGIN KIND-----\n¤¤\n¤¤» was cut short
        «-----BEGIN EC KIND-----⏎Proc-Type: 4,ENCRYPTED⏎⏎¤¤»
        the end: «¤¤⏎¤¤⏎ab==⏎-----END KIND-----»
        it must start with "-----BEGIN KIND-----" and end with "-----END KIND-----"
        -----BEGIN PUBLIC KEY-----⏎¤¤⏎-----END PUBLIC KEY-----
        -----BEGIN CERTIFICATE-----⏎¤¤⏎-----END CERTIFICATE-----
    "#;
    check(&cases.replace("KIND", &["PRIVATE", "KEY"].join(" ")));
}

#[test]
fn a_known_prefix_needs_no_random_body() {
    let letters = "abcdefghijklmnopqrstuvwxyz";
    check(&format!("used «{}-{letters}».\nused «{}b-1234567890-abcdef».", "sk", "xox"));
}

#[test]
fn escapes_far_apart_in_a_long_text() {
    let (filler, escaped) = ("ünrelated line⏎".repeat(300), "q=%7B%22password%22%3A%22@@%22%7D⏎");
    check(&[&filler, escaped, &filler, escaped, escaped, &filler].concat());
}

#[test]
fn source_code_stays() {
    check(
        r#"
        interface Login { password: SecretString }
        interface Login {⏎  password: string;⏎  token?: string⏎  apiKey: ApiKey | null⏎}
        struct Login { password: String, token: Option<Token>, secret: &'a str, api_key: Vec<u8> }
        def login(user: str, password: str, token: Optional[str] = None):
        password: Password
        password varchar2 NOT NULL
        class Login:⏎    password: SecretStr
        rearrange(x, ph=patch_size, pw=patch_size)
        KEY::API_KEY => $transfer->getApiKey(),
        password = getpass()
        password = request.form["password"]
        const token = await fetchToken(user);
        const apiKey = process.env.API_KEY;
        self.password = password
        if a:⏎    auth = base64.b64encode(pair.encode())⏎    passwd = passwd or ''
        let private_key = other_share;
        fn sign(private_key: &[u8], auth: types.AuthType)
        connect(user=user, password=password)
        login({ password: userPassword, token: this.token })
        {radio:!0,password:!0,image:!0};document.cookie=e+"="+t;a={apiKey:"API key"}
        if (password == expected) { token = null; }
        log("password: " + password + " was used")
        print("Enter password:", end="")
        password:⏎  type: string⏎  minLength: 8
        secretKeyRef:⏎  name: ¤¤⏎  key: password
        secret:⏎  secretName: ¤¤
        permissions:⏎  id-token: write
    "#,
    );
}

#[test]
fn prose_and_references_stay() {
    check(
        r#"
        Password reset page is slow
        password: must be at least 8 characters
        failed to refresh token: connection refused
        invalid token: signature mismatch
        Unexpected token: punc
        secret "default-token-x7k2p" not found
        mounting secret db-4f9c07be1a
        Basic authentication is off; use a Bearer token instead
        pass --password to set it, or --password-file /run/a
        usage: login --token <token> --password <password>
        password=${DB_PASSWORD} token=$TOKEN secret={{ vault_secret }} api_key=$(cat a)
        token: ${{ secrets.GITHUB_TOKEN }}
        Authorization: Bearer $TOKEN
        WWW-Authenticate: Bearer realm="shop"
        https://example.com/a?key=photos/¤¤.jpg
        postgres://app:${PASSWORD}@db/shop password=********
        max_tokens=4096 total_tokens: 48211 token_type=Bearer tokenizer=¤¤
        https://example.com/a?pageToken=¤¤&cursor=¤¤&next_token=¤¤&$skiptoken=¤¤&key=PROJ-12
        next page token: ¤¤
        public key: ¤¤ key=¤¤ author=¤¤ commit=¤¤
        https://example.com:8443/a?mail=ann@example.com ssh://git@example.com/a
        docker://app:1.2@sha256:¤¤
        arn:aws:secretsmanager:us-east-1:1:secret:¤¤
        at auth.go:12 and token.rs:7:1 with scope secrets:read
        PWD=/home/ann
        Bearer authentication
        System.Core, Version=4.0.0.0, PublicKeyToken=¤¤
        package base-passwd:x86_64:3.5.46 and org.example.auth:token-service:1.2
        serviceAccount:build-4f9c07be@example.com from:ann@example.com sip:ann@example.com:5060
        app:1.25@sha256:1234ab npm:left-pad@1.3.0 uses:checkout@v4
        ¤¤¤¤¤¤¤¤/EAA¤¤¤¤¤¤¤¤
        see org.example.webtoken:core's notes
        --- PASS: TestLogin (0.00s)
        docker run -u 1000:1000 -p 8080:80 app && mysql -p shop
        pip install sk-learn-compatible-estimators for task_test_parallelization
    "#,
    );
}
