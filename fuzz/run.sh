#!/usr/bin/env bash
# Fuzzes each reader, and the simulator behind it, for $1 seconds. Run it as ./dev fuzz.
set -euo pipefail
cd "$(dirname "$0")/.."

mkdir -p fuzz/corpus/{scenario,link,definitions,catalogue,hand-in,frames}
cp scenarios/*.toml fuzz/corpus/scenario
cp scenarios/*.toml fuzz/corpus/link
echo 1.30.W3B1Ymxpc2hlcl0KbWFuZGF0b3J5ID0gZmFsc2UK >fuzz/corpus/link/version-1
find tests/rabbitmq/exports -name '*.json' -size -20k -exec cp {} fuzz/corpus/definitions \;
split --lines 30 --numeric-suffixes --suffix-length 4 <(cat locales/*/*.ftl) fuzz/corpus/catalogue/part-
cp tests/inputs/hand-in-1.json fuzz/corpus/hand-in
# The protocol header, and a publish of one byte.
printf 'AMQP\0\0\11\1\1\0\1\0\0\0\12\0\74\0\50\0\0\0\1q\0\316\2\0\1\0\0\0\16\0\74\0\0\0\0\0\0\0\0\0\1\0\0\316\3\0\1\0\0\0\1x\316' >fuzz/corpus/frames/publish
# Every key and word of the format.
grep -ohE '"[a-z0-9-]+"' -r src/scenario src/import | sort -u >fuzz/corpus/words.dict

for target in ${2:-scenario link definitions catalogue hand-in frames}; do
  cargo fuzz run --sanitizer none --debug-assertions "$target" -- \
    -max_total_time="$1" -max_len=12000 -timeout=20 -rss_limit_mb=1024 -dict=fuzz/corpus/words.dict -print_final_stats=1
done
