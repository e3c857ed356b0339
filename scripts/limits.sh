# Feeds a release build damaged and oversized input at full size. Each case must exit 2 within
# 20 seconds and 400 MB of address space, say why, and still read the good records.
#
# Usage: scripts/check limits [JOBS]
# Needs Linux, gzip and GNU time.
set -eu

kibitzer=$KIBITZER_BINARY
jobs=${1:-2}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
failures=0

# repeat TEXT COUNT
repeat() { yes "$1" | head -n "$2" | tr -d '\n'; }

# check NAME GOOD_RECORDS MOST_MESSAGES PHRASE, with the input on standard input
check() {
    local status=0 result=ok good seconds kilobytes
    cat >input
    rm -f verdicts.csv
    (
        ulimit -v 400000
        command time -o usage -f '%e %M' timeout 20 \
            "$kibitzer" verify input --jobs "$jobs" --csv verdicts.csv >/dev/null 2>messages
    ) || status=$?
    good=$(grep -csE ',(legal|partial),' verdicts.csv || true)
    if ((status != 2 || ${good:-0} != $2 || $(wc -l <messages) > $3)) || ! grep -q "$4" messages; then
        result=FAILED
        failures=$((failures + 1))
    fi
    read -r seconds kilobytes < <(tail -n 1 usage)
    printf '%-6s %6s s %4d MiB  %s\n' "$result" "$seconds" $((kilobytes / 1024)) "$1"
    if [[ $result != ok ]]; then
        echo "       exit $status, ${good:-0} good records of $2"
        head -n 3 messages | cut -c 1-200 | sed 's/^/       /'
    fi
}

"$kibitzer" simulate contract-bridge -n 3 --seed 1 --log good.jsonl >/dev/null
{ "$kibitzer" convert good.jsonl --to pbn -o - && echo; } >good.pbn
for board in 1 2 3; do
    echo "qx|o$board|md|1SAKQJT98765432HDC,SHAKQJT98765432DC,SHDAKQJT98765432C,|mb|p|mb|p|mb|p|mb|p|"
done >good.lin
gzip -k good.jsonl good.pbn good.lin

# Members of a gzip can be joined, so the long line is packed once.
head -c 10000000 /dev/zero | tr '\0' x | gzip >piece.gz
for _ in {1..60}; do cat piece.gz; done >long.gz

# long_line START END
long_line() { printf %s "$1" | gzip && cat long.gz && printf '%s\n\n' "$2" | gzip; }

# check_long_line FORMAT START END PHRASE
check_long_line() {
    local good=good.$1.gz name="600 MB line in $1, $2x…$3"
    long_line "$2" "$3" >line.gz
    check "$name, first" 3 1 "$4" < <(cat line.gz "$good")
    check "$name, middle" 6 1 "$4" < <(cat "$good" line.gz "$good")
    check "$name, last" 3 1 "$4" < <(cat "$good" line.gz)
}

check_long_line jsonl '{"note":"' '"}' 'over 16 MiB'
check_long_line jsonl '{' '' 'over 16 MiB'
check_long_line jsonl '' '' 'over 16 MiB'
check_long_line pbn '[Event "' '"]' 'over 16 MiB'
check_long_line pbn '{' '}' 'over 16 MiB'
check_long_line pbn '' '' 'over 16 MiB'
check_long_line lin 'qx|o9|nt|' '|' 'over 16 MiB'
check_long_line lin '{' '' 'over 16 MiB'
check_long_line lin '' '' 'over 16 MiB'

# check_damage NAME MOST_MESSAGES PHRASE, with the damaged lines on standard input
check_damage() {
    { cat && echo; } >damage
    check "$1, first" 3 "$2" "$3" < <(cat damage good.jsonl)
    check "$1, middle" 6 "$2" "$3" < <(cat good.jsonl damage good.jsonl)
}

check_damage 'a million [' 1 'stray text' < <(repeat '[' 1000000)
check_damage 'a million {' 1 'nested over 128' < <(repeat '{' 1000000)
check_damage 'a million [{' 1 'stray text' < <(repeat '[{' 1000000)
check_damage 'a million [ in a record' 1 'nested over 128' < <(printf '{"meta":' && repeat '[' 1000000)
check_damage 'a cut line' 1 'cut short' < <(head -c 500 good.jsonl)
check_damage 'a log message' 1 'stray text' < <(printf '[INFO] table 7 closed')
check_damage 'a log message with bars' 1 'stray text' < <(printf '07|INFO|table closed')
check_damage 'invalid UTF-8' 1 'UTF-8' < <(head -n 1 good.jsonl | LC_ALL=C sed 's/random/\xff/')
check_damage '15 MiB of tiny events' 1 'event' \
    < <(printf '{"game":"bridge","events":[' && repeat '0,' 7800000 && printf '0]}')
check_damage '15 MiB of tiny moves' 1 'deal' \
    < <(printf '{"game":"doudizhu","moves":[' && repeat '3,' 7800000 && printf '3]}')
check_damage '15 MiB of tiny fields' 1 'game' < <(printf '{' && repeat '"":0,' 3100000 && printf '"":0}')
check_damage 'a million lines of x' 1 'stray text' < <(yes x | head -n 1000000)
check_damage 'a million lines of {' 11 'more unreadable' < <(yes '{' | head -n 1000000)
check_damage 'a 9 MB line, then lines of {' 11 'more unreadable' \
    < <(repeat xxxxxxxxx 1000000 && echo && yes '{' | head -n 3000000)

# One unreadable board comes last in these, since each case must exit 2.
deal='[Deal "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. -"]'
md='md|1SAKQJT98765432,HAKQJT98765432,DAKQJT98765432|'
long() { repeat "$1" 500000; }

# check_shared_value FORMAT NAME BOARD, with a text that 50,000 boards share on standard input
check_shared_value() {
    local last='qx|o2|md|9|'
    [[ $1 == lin ]] || last='[Deal "9"][Board "2"]'
    { cat && echo && yes "$3" | head -n 50000 && echo "$last"; } >shared
    check "$2, 50,000 boards" 50000 2 'board 2' <shared
}

check_shared_value lin 'a 5 MB vg' "qx|o1|$md" < <(printf 'vg|' && long xxxxxxxxxx && printf '|')
check_shared_value lin 'a 5 MB pn' "qx|o1|$md" < <(printf 'pn|' && long xxxxxxxxxx && printf '|')
check_shared_value lin 'a 5 MB rs' "qx|o400000|$md" < <(printf 'vg|,,,1,500000|rs|' && long 4SN=,4SN=, && printf '|')
check_shared_value lin 'a 5 MB entry of rs' "qx|o1|$md" < <(printf 'vg|,,,1,1|rs|' && long xxxxxxxxxx && printf ',|')
check_shared_value pbn 'a 5 MB ## value' "$deal" < <(printf '[Site "##' && long xxxxxxxxxx && echo '"]')
check_shared_value pbn 'a 5 MB # value' "${deal}[Stage \"#\"]" < <(printf '[Stage "' && long xxxxxxxxxx && echo '"]')
check 'a million open { in PBN' 3 11 'never closed' < <(cat good.pbn && yes $'{\n' | head -n 2000000)
check 'an open { before 30 million empty lines' 3 1 'never closed' \
    < <(echo '[Board "1"] {' && yes '' | head -n 30000000 && cat good.pbn)
check 'a line of 300,000 links' 0 11 'no deal' < <(printf '<html>' && repeat '<a href="&lin=">' 300000)

check 'a cut gzip' 3 1 'gzip stream is cut short' < <(cat good.jsonl.gz && head -c 300 good.jsonl.gz)
check 'a gzip cut in its first record' 0 1 'gzip stream is cut short' < <(head -c 300 good.jsonl.gz)
check 'an empty file' 0 1 'no records' </dev/null
check 'a picture' 0 1 'not a log' < <(printf '\x89PNG\r\n\x1a\n' && seq 1000000 | gzip)
check 'a table' 0 1 'not a log' < <(seq -f '%g,north,3' 1000000)
check "another program's JSON Lines" 0 1 'none of the file' < <(seq -f '{"id":%g}' 999999)

echo "$failures failed"
((failures == 0))
