# The functions of jq's manual that jaq lacks or defines differently, where jq itself can say them.
# A definition sees only those before it, so the ones that use a replaced function are repeated.

# Conversion
def toboolean:
  if isboolean then . elif . == "true" then true elif . == "false" then false
  else error("only \"true\" and \"false\" can be read as a boolean") end;
def toarray: if isarray then . else [.] end;
def ascii: [.] | implode;
def have_literal_numbers: true;
def have_decnum: true;

# Searching
def in(whole): . as $key | whole | has($key);
def inside(whole): . as $part | whole | contains($part);
def index($part): indices($part)[0];
def rindex($part): indices($part)[-1];
def IN(candidates): . as $wanted | any(candidates; . == $wanted);
def IN(values; candidates): any(values; IN(candidates));
def INDEX(rows; key): [rows | {(key | tostring): .}] | add // {};
def INDEX(key): INDEX(.[]; key);
def JOIN($index; rows; key; combine): rows | [., $index[key]] | combine;
def JOIN($index; rows; key): JOIN($index; rows; key; .);
def JOIN($index; key): [JOIN($index; .[]; key)];

# Generators
def _count($n; $name): if $n < 0 then error("\($name) doesn't support negative count") else $n end;
def _limit($n; f): limit($n; f);
def _skip($n; f): skip($n; f);
def limit($n; f): _limit(_count($n; "limit"); f);
def skip($n; f): _skip(_count($n; "skip"); f);
def nth($n; f): if $n < 0 then error("nth doesn't support negative indices") else first(_skip($n; f)) end;

# Arrays and objects
def _reverse: reverse;
def reverse: if . == null then [] elif isstring then explode | _reverse | implode else _reverse end;
def transpose: (map(length) | max // 0) as $width | [range($width) as $at | map(.[$at])];
def _flatten($depth): flatten($depth);
def flatten($depth):
  if $depth < 0 then error("flatten depth must not be negative") else _flatten($depth) // [] end;
def from_entries:
  reduce .[] as $entry ({};
    .[$entry | first((.key, .k, .name, .Name, .K, .Key)? | values) // null | tostring] =
      ($entry | if has("value") then .value elif has("v") then .v else .["Value"] end));
def with_entries(f): to_entries | map(f) | from_entries;
def walk(f):
  def step: if isarray then map(step) elif isobject then map_values(step) end | f;
  step;

# Paths
def del(f): delpaths([path(f)]);
def pick(f): . as $whole | reduce path(f) as $path (null; setpath($path; $whole | getpath($path)));
def leaf_paths: paths(scalars);
def recurse_down: recurse;

# Streams
def tostream:
  def events($path):
    if (isarray or isobject) and length > 0 then
      keys_unsorted as $keys | ($keys[] as $key | .[$key] | events($path + [$key])), [$path + $keys[-1:]]
    else [$path, .] end;
  events([]);
def fromstream(events):
  foreach events as $event ({};
    if .done then {} end
    | if $event | length == 2
      then setpath(["value"] + $event[0]; $event[1]) | .done = ($event[0] == [])
      else .done = ($event[0] | length == 1) end;
    select(.done).value);
def truncate_stream(events): . as $depth | null | events | select(.[0] | length > $depth) | .[0] |= .[$depth:];

# Strings
def _ltrimstr($start): ltrimstr($start);
def _rtrimstr($ending): rtrimstr($ending);
def ltrimstr($start): if isstring and ($start | isstring) then _ltrimstr($start) end;
def rtrimstr($ending): if isstring and ($ending | isstring) then _rtrimstr($ending) end;
def trimstr($both): ltrimstr($both) | rtrimstr($both);

# Regular expressions. A lone argument may be [pattern, flags].
def _named: [.captures[] | select(.name) | {(.name): .string}] | add // {};
def match($pattern; $flags): _matches($pattern; $flags)[];
def capture($pattern; $flags): match($pattern; $flags) | _named;
def scan($pattern; $flags):
  match($pattern; "g" + $flags) | if .captures == [] then .string else [.captures[].string] end;
def split($pattern; $flags): _between($pattern; "g" + $flags);
def splits($pattern; $flags): split($pattern; $flags)[];
def sub($pattern; replacement; $flags):
  _between($pattern; $flags) as $kept
  | [capture($pattern; $flags) | [replacement]] as $new
  | range($new | map(length) | max // 1) as $choice
  | [range($kept | length) as $at | $kept[$at] + $new[$at][$choice]] | add;
def gsub($pattern; replacement; $flags): sub($pattern; replacement; "g" + $flags);
def test($pattern): ($pattern | toarray) as [$source, $flags] | test($source; $flags);
def match($pattern): ($pattern | toarray) as [$source, $flags] | match($source; $flags);
def capture($pattern): match($pattern) | _named;
def scan($pattern): scan($pattern; null);
def splits($pattern): splits($pattern; null);
def sub($pattern; replacement): sub($pattern; replacement; null);
def gsub($pattern; replacement): sub($pattern; replacement; "g");

# Formats
def _replace($old; $new): . / $old | join($new);
def _row(quote; $separator):
  if isarray then map(if isstring then quote end) | join($separator)
  else error("a row must be an array, not of type \(type)") end;
def @json: tojson;
def @csv: _row("\"" + _replace("\""; "\"\"") + "\""; ",");
def @tsv:
  _row(_replace("\\"; "\\\\") | _replace("\t"; "\\t") | _replace("\n"; "\\n") | _replace("\r"; "\\r"); "\t");
def @base64d: tostring | . + "=" * ((4 - length % 4) % 4) | decode_base64;

# Dates. jaq's arithmetic overflows on a time or month far out of range.
def _time:
  if isnumber and fabs >= 2.5e11 then error("the time is too far from 1970; it must be in seconds")
  elif isarray and (.[1] | isnumber and (. < 0 or . > 11)) then error("the month must be 0 to 11")
  end;
def _todate: todateiso8601;
def _gmtime: gmtime;
def _mktime: mktime;
def _strftime($format): strftime($format);
def todateiso8601: _time | floor | _todate;
def todate: todateiso8601;
def gmtime: _time | _gmtime;
def mktime: _time | _mktime;
def strftime($format): _time | _strftime($format);

# As in jq, %z may have a colon, and %Z reads a zone's name and ignores it. %Q would read the
# system's zone files.
def _strptime($format): strptime($format);
def strptime($format):
  if $format | test("%[^a-zA-Z%]*Q") then error("%Q is not available") end
  | (if test("[+-]\\d\\d:\\d\\d$") then "%:z" elif endswith("Z") then "Z" else "%z" end) as $offset
  | ([scan("[A-Z]+")] | last // "") as $zone
  | _strptime($format | _replace("%z"; $offset) | _replace("%Z"; $zone));
