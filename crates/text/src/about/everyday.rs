//! What people say, and what keys call the same thing.

/// How a question may put it, and the words of the keys that it then means. Both sides are stemmed.
///
/// "How long did the deploy take?" has no word in common with `{"job":"deploy","duration":41}` but
/// `deploy`. The first row points from `how long` to `duration`.
#[rustfmt::skip]
pub(super) const EVERYDAY: &[(&str, &str)] = &[
    // Time.
    ("how long, take, took, slow, slowest, fast, fastest, quick, last for, lasted, spent",
        "duration elapsed time took latency runtime ms millis seconds mean length uptime"),
    ("when, what time, which day, what day, date, how old, since", "time date timestamp at on ts since created"),
    ("made, opened, born, first, filed, set up, registered, joined, launched, begin, began, kicked off",
        "created creation start started launch since"),
    ("end, ended, finish, done, stopped, wrapped", "end finished completed closed stop"),
    ("changed, edited, touched, recently, latest", "updated modified last changed"),
    ("released, came out, come out, aired, posted", "published released release date air upload"),
    ("expire, run out, valid until, deadline", "expires expiry expiration due until after"),
    // People.
    ("who, whom, whose, person, account, wrote, written", "user author owner login creator assignee actor by email username handle sender"),
    ("maker, vendor, company, brand, organisation, firm", "manufacturer vendor brand company organization publisher"),
    ("mail, contact, reach", "email phone contact"),
    // Amounts.
    ("how many, number of, how often, how many times", "count total num number quantity"),
    ("how big, how large, size, big, heavy, weigh, space, bytes", "size bytes length capacity storage weight"),
    ("how much, cost, price, pay, paid, charge, spend, expensive, cheap, fee, money, bill",
        "cost price amount total fee charge value balance"),
    ("traffic, inbound, incoming, came in", "bytes received rx ingress"),
    ("traffic, outbound, outgoing, went out", "bytes sent tx egress"),
    ("memory, ram", "memory mem rss heap bytes"),
    ("processor, cores", "cpu cores processor"),
    ("disk, drive", "disk storage volume device"),
    ("how hot, how cold, how warm, degrees", "temperature temp"),
    ("how far, how high, how tall, how deep", "distance height altitude elevation depth"),
    ("how fast, throughput, bandwidth", "speed rate throughput velocity"),
    ("seen, watched, looked at, read, visited, popular", "views view hits visits plays listeners"),
    ("liked, upvoted, starred, popular", "likes like stars stargazers votes favorites score"),
    ("installed, fetched, pulled", "downloads installs pulls"),
    ("rated, mark, graded, how good, how well, how sure, how likely", "rating score vote grade confidence probability accuracy"),
    ("share, fraction, proportion, percentage", "percent pct ratio rate"),
    ("average, typical", "mean avg average median"),
    ("most, highest, peak, ceiling, cap", "max maximum limit peak"),
    ("least, lowest", "min minimum"),
    ("replies, answers, responses", "comments replies answer"),
    // Places.
    ("where, located, live, lives", "path file location line address region zone city url host place"),
    ("machine, server, box, computer, runs on", "host hostname node instance server runner provider"),
    ("ip, address, reachable, listen", "ip address addr host endpoint port"),
    ("link, website, site, page, web address", "url link href uri homepage"),
    ("folder, directory, source file", "path dir directory file filename"),
    ("data centre, data center, area", "region zone location datacenter"),
    ("town, nation", "city country locality"),
    ("phone, camera, hardware, gadget", "model make device product"),
    ("picture, photo, logo", "image thumbnail photo icon avatar"),
    // What it is, and how it went.
    ("why, cause, wrong, went wrong, complain, problem", "reason message error cause detail"),
    ("say, says, said, wording, words, tell", "text message body content description transcript"),
    ("about, describe, purpose, what does, explain, mean", "description summary overview help doc"),
    ("called, named, titled, known as", "name title label"),
    ("identifier, identify", "id uuid arn key"),
    ("release, edition, revision, build of", "version revision tag release"),
    ("licence, licensed, terms", "license licenses spdx"),
    ("kind, sort, flavour, flavor, class", "type kind class category"),
    ("how serious, how bad, how severe, how urgent, how important", "severity priority level impact score risk"),
    ("doing, going, healthy, condition, outcome, go", "status state phase health result conclusion"),
    ("fix, fixed, remedy, resolve, patched, advice", "fix fixed remediation resolution solution recommendation patched"),
    ("checksum, fingerprint, hash, commit", "sha hash digest checksum integrity commit"),
    ("need, needs, rely, relies, depend", "dependencies requires depends"),
    ("library, package, crate, gem", "package module component artifact"),
    ("operating system, distribution", "os platform distro"),
    ("run, runs, execute, invoked", "command cmd args"),
    ("set to, setting, configured, equal", "value default"),
];
