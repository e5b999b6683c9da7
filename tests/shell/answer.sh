# What makes a fleet size true: warm-up, period, groups, losses and the range.
. "$SOURCE/tests/shell/tap"

# steady FIRST LAST GAP RIDE [X]: requests at one point, as trip rows.
steady() {
    awk -v a="$1" -v b="$2" -v gap="$3" -v ride="$4" -v x="${5-0}" \
        'BEGIN { for (t = a; t <= b; t += gap) print t "," ride "," x ",0," x ",0" }'
}
header=request_time,duration,origin_x,origin_y,dest_x,dest_y

# A request a minute, for half an hour each, keeps exactly 30 taxis busy.
warm() {
    { echo $header && steady 0 7200 60 1800; } >trips.csv
    set -- taxisim run trips.csv -t 40
    [ "$(field requests "$@")" = 121 ]
    [ "$(field taxi_hours "$@")" = 80 ]
    [ "$(field occupied_share "$@")" = 0.75 ]
    [ "$(field warmup_s "$@")" = 3600 ]
    # Idle, it builds up: 1 + 2 + ... + 30 taxi-minutes, then 30 for 90.
    near "$(field occupied_share "$@" --warmup 0)" "(465 + 2700) / 4800" 1e-9
    [ "$(field warmup_s "$@" --to 59m)" = 0 ]
}
check "a run starts warm, and is measured from first request to last" warm

one_hour() {
    { echo $header && steady 100 10000 700 60; } >trips.csv
    set -- taxisim run trips.csv -t 2
    [ "$(field warmup_s "$@" --from 1h --to 2h)" = 3600 ]
    # Where the file ends first, so does the period.
    [ "$(field warmup_s "$@" --from 2h --to 3h)" = 0 ]
    [ "$(field warmup_s "$@" --from 110m --to 170m)" = 3600 ]
    "$@" --from 2h | unwrapped | grep "an idle start"
    printf '%s\n' $header "2024-05-06 08:00:03,60,0,0,0,0" "2024-05-06 08:59:57,60,0,0,0,0" >trips.csv
    [ "$(field warmup_s "$@")" = 3600 ]
    "$@" | unwrapped | lacks "an idle start" -
}
check "a window of one hour starts warm, and a shorter says that it does not" one_hour

own_hour() {
    { echo $header && steady 0 3540 60 3600 && steady 3600 7200 1200 1; } >trips.csv
    set -- taxisim run trips.csv -t 60 --from 1h --patience 0
    [ "$(field requests "$@")" = 4 ]
    # The hour before leaves 59, 58 ... 0 taxis busy; four rides add 3 s.
    near "$(field occupied_share "$@")" "(1770 + 0.05) / 3600" 1e-9
    # Half an hour too; and 59 of those rides are under way as the first begins.
    [ "$(field warmup_s "$@" --to 90m)" = 3600 ]
    [ "$(field peak_rides taxisim size trips.csv --from 1h --to 90m --replications 2)" = 60 ]
}
check "the warm-up is the file's own hour where it has one" own_hour

# An hour with 60 requests that need 2 taxis, a thin one whose 20 need 20, and
# two days of 600 that need 1.
{
    echo $header
    steady 0 3540 60 120
    steady 3600 3619 1 600
    steady 7200 43140 60 30
    steady 86400 122340 60 30
} >groups.csv

groups() {
    set -- taxisim size groups.csv --patience 0 --warmup 0 --replications 2
    [ "$(field taxis "$@")" = 1 ]
    [ "$(field hours_missed "$@")" = 2 ]
    [ "$(field days_missed "$@" --share 96%)" = 1 ]
    [ "$(field taxis "$@" --share 96% --to 1d)" = 2 ]
    [ "$(field taxis "$@" --share 96% --every-day)" = 2 ]
    [ "$(field taxis "$@" --share 70% --every-hour)" = 1 ]
    [ "$(field taxis "$@" --share 70% --every-hour --every-day)" = 2 ]
    [ "$(field taxis "$@" --every-hour --to 1d)" = 2 ]
    [ "$(field hours_thin "$@" --to 1d)" = 1 ]
    [ "$(field hours_missed "$@" --to 1d)" = 1 ]
}
check "every hour and day can be made to pass, and a thin hour blocks nothing" groups

losses() {
    set -- taxisim size groups.csv --patience 0 --warmup 0 --replications 2
    # Of 1,280, one taxi loses 30 + 19, and N taxis lose 21 - N.
    [ "$(field lost "$@")" = 49 ]
    [ "$(field taxis "$@" --max-lost 1%)" = 9 ]
    [ "$(field taxis "$@" --max-lost 0)" = 21 ]
    "$@" | unwrapped | grep "49 (3.8%) are lost; the target is missed in 2 of 12 hours and 0 of 2 days"
}
check "lost riders are in the answer, and can be capped" losses

zones() {
    awk 'BEGIN { print "request_time,duration,origin,destination"
        for (t = 0; t < 36000; t += 60) print t ",30,a,a"
        for (t = 10; t < 36000; t += 900) print t ",30,b,b" }' >trips.csv
    printf '%s\n' origin,destination,seconds a,b,1 b,a,1 >links.csv
    set -- taxisim size trips.csv --travel-times links.csv --patience 5 --replications 2
    [ "$(field taxis "$@")" = 1 ]
    [ "$(field zones_missed "$@")" = 1 ]
    [ "$(field taxis "$@" --every-zone)" = 2 ]
    [ "$(field zones_missed "$@" --every-zone)" = 0 ]
}
check "every zone can be made to pass" zones

# A shuttle's cycle is a ride of 400 s and 400 s back empty, for a request
# every 50 s. So 16 taxis keep up; 14 if the way back takes 300 s, 18 if 500.
range() {
    awk 'BEGIN { print "request_time,duration,origin,destination"
        for (t = 0; t < 72000; t += 50) print t ",400,a,b" }' >trips.csv
    printf '%s\n' origin,destination,seconds a,b,400 b,a,400 >links.csv
    set -- taxisim size trips.csv --travel-times links.csv --reposition stay \
        --patience inf --within 10m --replications 2
    [ "$(field taxis "$@")" = 16 ]
    [ "$(field taxis_optimistic "$@")" = 14 ]
    [ "$(field taxis_pessimistic "$@")" = 18 ]
    [ "$(field taxis "$@" --empty-time 1.25)" = 18 ]
    "$@" | unwrapped | grep "a quarter less or more, it takes 14 to 18 taxis"
}
check "the range is the answer with empty drives a quarter less and more" range

weekdays() {
    # Ten days from Friday 3 May 2024, with a ride of ten minutes each hour.
    awk -v header=$header 'BEGIN { print header
        for (i = 0; i < 240; i++) print 1714694400 + 3600 * i ",600,0,0,0,0" }' >trips.csv
    set -- taxisim run trips.csv -t 1
    [ "$(field requests "$@" --days mon-fri)" = 144 ]
    [ "$(field taxi_hours "$@" --days mon-fri)" = 143 ]
    [ "$(field requests "$@" --days Sat,Sunday)" = 96 ]
    [ "$(field requests "$@" --days fri-mon)" = 168 ]
    exits 2 "such as mon-fri" "$@" --days mon-
    exits 2 "with dates" taxisim run --days mon
}
check "--days keeps those days' requests and hours" weekdays

recorded() {
    printf '%s\n' request_time,on_scene_time,pickup_time,dropoff_time,origin,destination \
        0,60,90,690,a,a 1000,1120,1170,1770,a,a 2000,2600,2610,3210,a,a >trips.csv
    set -- taxisim run trips.csv -t 1
    [ "$(field recorded_wait_mean_s "$@")" = 260 ]
    [ "$(field recorded_wait_p50_s "$@")" = 120 ]
    [ "$(field boarding_s "$@")" = 30 ]
    [ "$(field boarding_s "$@" --boarding 0)" = 0 ]
    "$@" | grep -A 2 '^Waits' | grep "^Recorded *mean 4 min 20 s"
}
check "recorded waits stand beside the simulated, and set --boarding" recorded

poor_fit() {
    taxisim generate --length 9h >city.csv
    taxisim run city.csv >out
    lacks "predicts rides badly" out
    awk -F, -v OFS=, 'NR > 1 { $3 *= 2 ^ ($1 % 5 - 2) } 1' city.csv >wild.csv
    taxisim run wild.csv | head -n 4 | grep "predicts rides badly"
}
check "the headline says when the travel model predicts badly" poor_fit

# No taxi can reach another's rider in time, so each needs its own, and no more.
# Rides take 150 s and 1 s for each 8 m, which rides between far zones hide.
metered() {
    awk -v junk="$1" 'BEGIN { srand(1); print "time,duration,origin,destination,distance_km"
        while (n < 4000) {
            x = 20000 * rand(); y = 20000 * rand(); r = 250 * 2 ^ (6 * rand()); a = 6.2832 * rand()
            u = x + r * cos(a); v = y + r * sin(a)
            if (u < 0 || v < 0 || u >= 20000 || v >= 20000) continue
            km = 1.3 * r / 1000
            print 20 * n++ "," 150 + r / 8 "," int(x / 2000) * 10 + int(y / 2000) "," \
                int(u / 2000) * 10 + int(v / 2000) "," (junk ? 1 + n % 9 : km) } }' >trips.csv
}

short_drives() {
    seq 0 99 | awk 'BEGIN { print "zone,x,y" }
        { print $1 "," int($1 / 10) * 2000 + 1000 "," $1 % 10 * 2000 + 1000 }' >zones.csv
    half_a_km() {
        taxisim run trips.csv --zones zones.csv -t 1 "$@" | unwrapped |
            sed -n 's/.*500 m in a straight line takes \([0-9]*\) min \([0-9]*\) s.*/\1 * 60 + \2/p'
    }
    metered 0
    near "$(half_a_km)" 212.5 20
    metered 1
    [ "$(half_a_km)" = "$(half_a_km --column distance=none)" ]
}
check "between zones, the meter shows how long a short drive takes" short_drives

scattered_requests() {
    echo $header
    for i in 0 1 2 3 4; do
        steady $((i * 1700)) $((i * 1700)) 1 300 $((i * 9000))
    done
}

five_requests() {
    scattered_requests >trips.csv
    [ "$(field taxis taxisim size trips.csv --speed 4m/s)" = 5 ]
}
check "five scattered requests need five taxis" five_requests

rounded_midnight() {
    awk 'BEGIN { print "Trip Start Timestamp,Trip Seconds,Pickup Community Area,Dropoff Community Area"
        for (i = 0; i < 4000; i++)
            printf "2022-05-16 %02d:%02d:00,%d,%d,%d\n", i / 800, int(i / 200) % 4 * 15, 300 + i % 97, 1 + i % 5, 1 + i % 7
    }' >trips.csv
    taxisim run trips.csv --format json >result.json
    grep '"spread_s": 900' result.json
    [ "$(grep -c '"day":' result.json)" = 1 ]
}
check "times spread round midnight make no day before the first" rounded_midnight

thin_groups() {
    { echo $header && steady 0 10200 600 60; } >thin.csv
    for command in shifts "size --every-hour"; do
        # shellcheck disable=SC2086 # a command and its option
        taxisim $command thin.csv --report thin.html | unwrapped >text
        sed 's/<[^>]*>//g' thin.html >page
        for file in text page; do
            grep -i "all 3 hours are too thin to judge" $file
            lacks "in every hour\|at worst" $file
        done
    done
    taxisim size groups.csv --patience 0 --every-hour --to 1d | unwrapped |
        grep "in every hour that can be judged .* 1 hour is too thin to judge"
    taxisim size groups.csv --patience 0 --every-hour | unwrapped >text
    grep "within 5 min in every hour (" text
    lacks "too thin" text
    # One busy corner, and ten quiet ones with 2 of the 80 requests each.
    { echo $header && steady 0 3540 60 60; } >corners.csv
    for i in 1 2 3 4 5 6 7 8 9 10; do steady 0 900 900 60 $((i * 3000)); done >>corners.csv
    taxisim run corners.csv -t 20 --speed 9m/s --report corners.html
    sed 's/<[^>]*>//g' corners.html | grep "10 areas with 25.*% of the riders are too thin"
}
check "nothing is claimed of groups too thin to judge" thin_groups

# A rider each ten minutes. Each hour one comes in a wheelchair, and so does a
# second in 4 of the 20 hours, whom one accessible taxi cannot take too.
wheelchairs() {
    awk -v header=$header 'BEGIN { print header ",wheelchair"
        for (t = 0; t < 72000; t += 600) {
            print t ",60,0,0,0,0," (t % 3600 == 0)
            if (t % 18000 == 0) print t ",60,0,0,0,0,1"
        } }' >trips.csv
    set -- trips.csv --patience 0 --warmup 0
    [ "$(field wheelchair_lost taxisim run "$@" -t 3 --accessible 1%)" = 4 ]
    [ "$(field wheelchair_lost taxisim run "$@" -t 3 --accessible 34%)" = 0 ]
    taxisim run "$@" -t 25 --accessible 28% | unwrapped | grep " 7 of 25 taxis accessible"
    taxisim run "$@" -t 3 --accessible 10% | unwrapped |
        grep "^3 taxis .* but only 83.3% of wheelchair riders, with 1 of 3 taxis accessible"
    taxisim size "$@" --report size.html | unwrapped | grep "1 taxi reaches .* but only 83.3% of"
    grep "<title>1 taxi .* but only 83.3% of wheelchair riders" size.html
    taxisim run "$@" -t 2 >text
    lacks "but only" text
}
check "a share of taxis rounds up, and the answer owns up to wheelchairs" wheelchairs

closed_hours() {
    { echo $header && steady 28800 57600 600 60 && steady 115200 144000 600 60; } >trips.csv
    set -- trips.csv --cost-per-hour 1
    [ "$(field closed_share taxisim run "$@")" = 0.5 ]
    taxisim size "$@" --report size.html | unwrapped | grep "Money .* round the clock, though 50%"
    taxisim sweep "$@" -t 1,2 --shard 1/1 -o whole.shard
    taxisim merge whole.shard --report sweep.html | unwrapped | grep "round the clock"
    grep "round the clock" size.html
    grep "round the clock" sweep.html
    taxisim shifts "$@" --write-fleet plan.csv >text
    taxisim run "$@" --fleet plan.csv >>text
    taxisim run "$@" --to 1d >>text
    unwrapped <text >line
    lacks "round the clock" line
}
check "a cost that pays for closed hours says so" closed_hours

guessed_speed() {
    printf '%s\n' request_time,origin_x,origin_y,dest_x,dest_y 0,0,0,900,0 >trips.csv
    taxisim size trips.csv --report size.html | unwrapped | grep "all assuming a guessed speed of 20 km/h"
    sed '/<\/header>/q' size.html | grep "a guessed speed"
    taxisim size trips.csv --speed 20km/h | unwrapped >text
    lacks guessed text
}
check "a speed that no ride shows is among the assumptions" guessed_speed

sparse() {
    scattered_requests >trips.csv
    taxisim size trips.csv --speed 4m/s | unwrapped >text
    grep "the peak is only 1 ride at once, so it is covering the area" text
    taxisim size groups.csv --patience 0 --max-lost 0 | unwrapped >text
    lacks "covering the area" text
    grep "100%  *<- the answer" text
    grep "% loses too many" text
}
check "the output says what sets a fleet, if not its load or its waits" sparse

same_answers() {
    { echo $header && steady 0 10200 600 60; } >trips.csv
    taxisim size trips.csv | unwrapped | grep "it takes 1 taxi either way"
    taxisim size trips.csv --seats 4,8 --report size.html
    grep "<title>The target takes 1 taxi on duty at once with every setting" size.html
    taxisim shifts trips.csv --shift-length 3h | unwrapped | grep "That is the same as the 3 taxi-hours"
}
check "equal figures are not given as a range" same_answers

overnight() {
    { echo $header && steady 0 172800 3600 60; } >trips.csv
    [ "$(field requests taxisim run trips.csv --from 22:00 --to 02:00)" = 4 ]
    [ "$(field requests taxisim run trips.csv --from 22:00 --to 22:00)" = 24 ]
    [ "$(field requests taxisim run trips.csv --from 30h --to 09:00)" = 3 ]
    exits 2 "must be later" taxisim run trips.csv --from 22h --to 2h
}
check "--to a time of day is the next after --from" overnight
