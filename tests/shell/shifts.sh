# Daily shifts, the search for a plan, kilometres and money.
. "$SOURCE/tests/shell/tap"

total() {
    column "$@" | awk '{ for (i = 1; i <= NF; i++) sum += $i; printf "%.6f\n", sum }'
}

# A ride of 1 km at 02:00, 09:00 and 15:00, from Friday to Sunday.
{
    echo request_time,duration,origin_x,origin_y,dest_x,dest_y,fare
    for day in 01 02 03; do
        for hour in 02 09 15; do
            echo "2024-03-$day $hour:00:00,100,0,0,1000,0,10"
        done
    done
} >week.csv

# served HEADER ROW...: 1 or 0 for each of the nine requests.
served() {
    printf '%s\n' "$@" >fleet.csv
    taxisim run week.csv --fleet fleet.csv --speed 10m/s --riders r.csv >/dev/null
    column status r.csv | sed 's/served/1/g; s/lost/0/g; s/ //g'
}

daily() {
    [ "$(served x,y,shift_start,shift_end 0,0,08:00,16:00)" = 011011011 ]
    [ "$(served x,y,shift_start,shift_end 0,0,22:00,06:00)" = 100100100 ]
    [ "$(served x,y,shift_start,shift_end 0,0,06:00,06:00)" = 111111111 ]
    [ "$(served x,y,shift_start,shift_end 0,0,12:00,24:00)" = 001001001 ]
}
check "times of day repeat daily, from the night before" daily

narrowed() {
    [ "$(served x,y,start,end,days 0,0,08:00,16:00,mon-fri)" = 011000000 ]
    [ "$(served x,y,start,end,days 0,0,22:00,06:00,Sat)" = 000000100 ]
    [ "$(served x,y,days 0,0,weekend)" = 000111111 ]
    [ "$(served x,y,start,end,date 0,0,14:00,03:00,2024-03-02)" = 000001100 ]
    [ "$(served x,y,date 0,0,2024-03-02)" = 000111000 ]
    [ "$(served x,y,start,end '0,0,2024-03-02 14:00,03:00')" = 000001100 ]
}
check "days and dates narrow a shift" narrowed

bad_shifts() {
    printf 'x,y,start,end,days\n0,0,08:00,16:00,someday\n' >fleet.csv
    exits 1 "fleet.csv:2: 'someday' is not days" taxisim run week.csv --fleet fleet.csv
    printf 'x,y,start,end,date\n0,0,08:00,16:00,soon\n' >fleet.csv
    exits 1 "fleet.csv.*'soon'" taxisim run week.csv --fleet fleet.csv
    printf 'x,y,start,end\n0,0,,16:00\n' >fleet.csv
    exits 1 "fleet.csv:2: .*needs a date" taxisim run week.csv --fleet fleet.csv
    printf 'x,y,start,end,days\n0,0,08:00,16:00,mon\n' >fleet.csv
    exits 1 "needs trips with dates" taxisim run --fleet fleet.csv
}
check "a shift that cannot be placed is refused" bad_shifts

printf 'x,y,shift_start,shift_end\n0,0,08:00,16:00\n0,0,16:00,08:00\n' >two.csv
printf 'x,y\n0,0\n0,0\n' >flat.csv

at_its_place() {
    served x,y,start,end 0,0,08:00,16:00
    taxisim run week.csv --fleet fleet.csv --speed 10m/s --reposition stay --riders r.csv
    [ "$(column wait_s r.csv | sed 's/\.000//g' | tr -s ' ')" = " 0 100 0 100 0 100" ]
}
check "a taxi begins each shift at its place" at_its_place

counted() {
    [ "$(field taxis taxisim run week.csv --fleet two.csv)" = 1 ]
    [ "$(field taxi_hours taxisim run week.csv --fleet two.csv)" = 61 ]
    [ "$(field warmup_s taxisim run week.csv --fleet two.csv)" = 3600 ]
    [ "$(field warmup_s taxisim run week.csv --fleet flat.csv)" = 0 ]
    taxisim run week.csv --fleet two.csv | grep -q '^1 taxi picks up'
}
check "taxis are the most on duty at once, and daily shifts start warm" counted

endless_patience() {
    printf 'x,y,start,end,days\n0,0,08:00,16:00,mon\n' >fleet.csv
    [ "$(field served taxisim run week.csv --fleet fleet.csv --patience inf)" = 9 ]
}
check "a patient rider is taken by a later day's shift" endless_patience

several_fleets() {
    set -- sweep week.csv --fleet two.csv --fleet flat.csv --dispatch nearest,fifo --replications 2
    taxisim "$@" --format csv >whole.csv
    [ "$(column fleet whole.csv)" = "two.csv flat.csv two.csv flat.csv" ]
    [ "$(column taxis whole.csv)" = "1 2 1 2" ]
    [ "$(column taxi_hours whole.csv)" = "61 122 61 122" ]
    taxisim "$@" --shard 1/2 -o 1.shard
    taxisim "$@" --shard 2/2 -o 2.shard
    taxisim merge 1.shard 2.shard --format csv | cmp - whole.csv
    exits 2 "one --fleet" taxisim run week.csv --fleet two.csv --fleet flat.csv
    exits 2 "is an input" taxisim "$@" -o two.csv
}
check "a sweep compares fleet files, also in shards" several_fleets

# One taxi: 9 rides of 1 km, and 8 drives back.
kilometres() {
    printf 'x,y\n0,0\n' >one.csv
    set -- taxisim run week.csv --fleet one.csv --speed 10m/s --reposition stay
    near "$(field occupied_km "$@")" 11.7 1e-9
    set -- "$@" --circuity 2 --cost-per-hour 1 --cost-per-km 0.5
    "$@" --format csv >run.csv
    [ "$(column occupied_km run.csv) $(column pickup_km run.csv) $(column reposition_km run.csv)" = "18 16 0" ]
    [ "$(column cost run.csv) $(column margin run.csv)" = "78 12" ]
    near "$(column cost_per_ride run.csv)" 78/9 1e-9
}
check "kilometres and money are those of the arithmetic" kilometres

metered() {
    awk 'NR == 1 { print $0 ",distance_km" } NR > 1 { print $0 "," (NR == 2 ? 900 : 1.5) }' week.csv >metered.csv
    near "$(field occupied_km taxisim run metered.csv -t 1 --circuity 2)" "8 * 1.5 + 2" 1e-6
    taxisim generate --rate 20 | awk -F, 'NR == 1 { print $0 ",distance_m" }
        NR > 1 { print $0 "," 1.42 * sqrt(($4 - $6) ^ 2 + ($5 - $7) ^ 2) }' >metered.csv
    [ "$(field circuity taxisim run metered.csv)" = 1.42 ]
}
check "the meter gives lengths and the circuity, where it is believable" metered

unknown_metres() {
    printf 'request_time,duration,origin_zone,dest_zone\n0,300,a,b\n900,300,a,b\n' >zones.csv
    [ "$(field occupied_km taxisim run zones.csv)" = null ]
    [ "$(field reposition_km taxisim run zones.csv --reposition stay)" = null ]
    [ "$(field cost taxisim run zones.csv -t 4 --cost-per-hour 2)" = 2 ]
    exits 1 "cost-per-km needs" taxisim run zones.csv --cost-per-km 1
}
check "kilometres that cannot be known are null" unknown_metres

vehicles() {
    taxisim run --rate 100 --length 30h "$@" --vehicles v.csv --format csv >run.csv
    near "$(total rides v.csv)" "$(column served run.csv)" 0
    near "$(total hours v.csv)" "$(column taxi_hours run.csv)" 0.05
    near "$(total fares v.csv)" "$(column fares run.csv)" 0.05
    for key in occupied_km pickup_km reposition_km; do
        near "$(total $key v.csv)" "$(column $key run.csv)" 0.05
    done
}
check "the vehicles add up to the fleet" vehicles -t 40
check "and with shifts" vehicles --fleet two.csv
check "and with pooling" vehicles -t 25 --dispatch pool

# At one speed, kilometres follow from the time spent driving.
by_the_clock() {
    taxisim run --rate 300 --length 48h --speed 30km/h --circuity 1 --rides modelled "$@" --format csv >run.csv
    for state in occupied pickup reposition; do
        near "$(column ${state}_km run.csv) / ($(column ${state}_share run.csv) * $(column taxi_hours run.csv))" 30 0.3
    done
}
check "kilometres agree with hours at the speed given" by_the_clock -t 120
check "and with pooling" by_the_clock -t 80 --dispatch pool

plan() {
    set -- --rate 80 --city-size 6km --length 48h "$@"
    taxisim shifts "$@" --replications 3 --shift-length 8h,10h --write-fleet plan.csv \
        --report plan.html --format json >plan.json
    jq -e '.reached and .service_level_worst_hour_low >= 0.9 and .saving > 0.15
        and .shifts_a_day == ([.by_hour[].starts] | add) and .taxis == ([.by_hour[].on_duty] | max)
        and .taxi_hours_a_day == ([.by_hour[].on_duty] | add)' plan.json
    [ "$(sed 1d plan.csv | wc -l)" -eq "$(jq .shifts_a_day plan.json)" ]
    taxisim run "$@" --fleet plan.csv --format json >run.json
    jq -e --slurpfile plan plan.json '.hours_missed == 0 and .taxis == $plan[0].taxis
        and (.taxi_hours / 2 / $plan[0].taxi_hours_a_day | . > 0.99 and . < 1.05)' run.json
    grep -q 'Taxis on duty against the demand' plan.html
}
check_with jq "a plan holds in every hour, and so does its fleet file" plan
check_with jq "and with pooling" plan --dispatch pool

plan_is_steady() {
    set -- shifts --rate 60 --length 10h --replications 2
    taxisim "$@" -j 1 >one.txt
    taxisim "$@" -j 3 | cmp - one.txt
    lacks '.\{80\}' one.txt
}
check "a plan does not depend on the threads" plan_is_steady

no_plan() {
    exits 1 "No fleet" taxisim shifts --rate 20 --length 30h --within 0 --write-fleet none.csv
    [ ! -e none.csv ]
    exits 2 "at least 3600" taxisim shifts --shift-length 8
    exits 2 "one value" taxisim shifts --dispatch nearest,fifo
}
check "a plan that cannot be had is refused, and nothing is written" no_plan

# weeks FROM TO: a ride each half hour between those hours of each weekday, for
# two weeks from Monday 4 March 2024. Every fourth is in a wheelchair.
weeks() {
    awk -v from="$1" -v to="$2" 'BEGIN {
        print "request_time,duration,origin_x,origin_y,dest_x,dest_y,wheelchair"
        for (day = 0; day < 12; day++)
            for (t = from * 3600; t < to * 3600 && day % 7 < 5; t += 1800)
                print 1709510400 + 86400 * day + t ",200,3000,0,4000,0," (t % 7200 == 0) }'
}

saved_plan() {
    weeks 8 16 >trips.csv
    set -- trips.csv --unit place=ft --plugs 1 --cost-per-hour 1 --format csv
    taxisim shifts "$@" --seats 6 --accessible 30% --battery 45kWh --replications 2 \
        --write-fleet plan.csv >shifts.csv
    [ "$(column shift_days shifts.csv)" = Mon-Fri ]
    [ "$(cut -d , -f 1,2,5- plan.csv | tr '\n' ' ')" = \
        "shift_start,shift_end,days,seats,wheelchairs,battery_kwh 08:00,16:00,Mon-Fri,6,1,45.0000 " ]
    near "$(column x plan.csv)" 3000 0.01
    taxisim run "$@" --fleet plan.csv >run.csv
    # Ten days of eight hours, up to the last request.
    [ "$(column cost shifts.csv) $(column cost run.csv)" = "79.5 79.5" ]
}
check "a plan skips closed days, and its file is the fleet that was planned" saved_plan

night_shifts() {
    weeks 22 26 >trips.csv
    set -- shifts trips.csv --shift-length 4h --replications 2 --write-fleet plan.csv
    taxisim "$@" --days tue-wed
    [ "$(column days plan.csv)" = Mon-Wed ]
    [ "$(field lost taxisim run trips.csv --days tue-wed --fleet plan.csv)" = 0 ]
    weeks 20 24 >trips.csv
    taxisim "$@" --days mon,wed-thu
    [ "$(column days plan.csv)" = "Mon Wed-Thu" ]
    # Friday night runs into Saturday, but no rider is out on Saturday night.
    weeks 22 26 >trips.csv
    taxisim "$@"
    [ "$(column days plan.csv)" = Mon-Fri ]
    # The file starts on a Monday at noon, and ends a week later at 10:00.
    weeks 8 16 | awk -F, 'NR == 1 || $1 >= 1709553600 && $1 < 1710151200' >trips.csv
    taxisim "$@" --shift-length 1h
    [ "$(column days plan.csv | tr ' ' '\n' | sort -u)" = Mon-Fri ]
}
check "a shift works on each day on which it would meet riders" night_shifts

own_batteries() {
    set -- taxisim run week.csv --fleet fleet.csv --plugs 1
    printf '%s\n' x,y,battery_kwh 0,0,30 0,0,40 >fleet.csv
    "$@" --battery 60kWh | unwrapped >text
    grep "2 taxis from fleet.csv, with 30 to 40 kWh batteries" text
    lacks "60 kWh batteries" text
    printf '%s\n' x,y,battery_kwh 0,0,30 0,0, 0,0, >fleet.csv
    "$@" | unwrapped | grep "1 with a battery of 30 kWh and 2 on petrol"
    "$@" --battery 60kWh | unwrapped | grep "60 kWh batteries where --fleet does not say"
}
check "a fleet file's batteries are described as they are" own_batteries
