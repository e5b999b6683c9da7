# Files that are easy to misread: each is read right, or refused with the cure.
. "$SOURCE/tests/shell/tap"
. "$SOURCE/tests/shell/tables"

ends=origin_lat,origin_lon,dest_lat,dest_lon
ride=38.71,-9.14,38.73,-9.12

table() {
    printf '%s\n' "$@" >t.csv
}

# reads "TIME=RIDE..." [OPTION...]: what the riders of t.csv come to.
reads() {
    wanted=$1
    shift
    taxisim run t.csv --warmup 0 --patience inf --riders riders.csv "$@" >summary
    got=$(awk -F, 'NR > 1 { sub(/\.000$/, "", $6); printf "%s%s=%d", gap, $6, $5; gap = " " }' riders.csv)
    [ "$got" = "$wanted" ]
}

# sixty HEADER FORMAT ARGUMENTS: rows from printf in awk, for i below 60.
sixty() {
    awk -v header="$1" "BEGIN { print header; for (i = 0; i < 60; i++) printf \"$2\\n\", $3 }" >t.csv
}

dotted() {
    table "date,time,$ends,Mins" "2026-03-12,06.42,$ride,8" "2026-03-12,07.05,$ride,8" \
        "2026-03-12,11.30,$ride,8" "2026-03-12,18.59,$ride,9"
    exits 1 "Give --time-format %H.%M" taxisim run t.csv
    reads "2026-03-12 06:42:00=480 2026-03-12 07:05:00=480 2026-03-12 11:30:00=480 2026-03-12 18:59:00=540" \
        --time-format %H.%M
    sed 's/11.30/11.3/' t.csv | exits 1 "lost their last zeros" taxisim run -
    sed 's/11.30/11.75/' t.csv | exits 1 "a day in hours" taxisim run -
}
check "06.42 is not taken for decimal hours" dotted

one_colon() {
    table "time,$ends,duration" "2026-03-12 06:00,$ride,0:08"
    exits 1 "--unit duration=h" taxisim run t.csv
    reads "2026-03-12 06:00:00=480" --unit duration=h
    table "time,$ends,duration (min)" "2026-03-12 06:00,$ride,12:30"
    exits 1 "ambiguous" taxisim run t.csv
    reads "2026-03-12 06:00:00=750" --unit duration=min
}
check "a duration with one colon starts with its unit" one_colon

job_sheet() {
    day=2026-03-12
    table "Booked At,POB,Cleared,$ends,# of Riders,Status" \
        "$day 06:00,$day 06:04,$day 06:14,$ride,3,Completed" "$day 06:01,,,$ride,1,No Fare" \
        "$day 06:02,,,$ride,1,Aborted" "$day 06:03,$day 06:09,$day 06:21,$ride,1,Completed" \
        "$day 06:04,$day 06:09,$day 06:20,$ride,2,Completed"
    reads "$day 06:00:00=600 $day 06:03:00=720 $day 06:04:00=660"
    [ "$(column passengers riders.csv)" = "3 1 2" ]
    # Here they are the persons on board, and a flag.
    table "Booked At,POB,Completed,$ends,duration" "$day 06:00,2,1,$ride,600"
    reads "$day 06:00:00=600"
    lacks POB summary
}
check "a dispatch system's own words for times, parties and no-shows are known" job_sheet

shown() {
    table "booking_time,arrival_time,$ends,Wait (min),colour,weekday" \
        "2023-09-04 07:30:05,2023-09-04 07:42:05,$ride,3,red,Mon"
    reads "2023-09-04 07:30:05=720"
    says "time booking_time; ride until arrival_time; from origin_lat + origin_lon; to dest_lat + dest_lon (degrees)"
    says "not used: Wait (min), weekday "
    printf '%s\n' lat,lon,on_duty 38.7,-9.1,2023-09-04 >fleet.csv
    taxisim run t.csv --fleet fleet.csv >summary
    says "no shifts; not used: on_duty"
    taxisim run t.csv --fleet fleet.csv --column shift_start=on_duty >summary
    says "from on_duty"
    taxisim run t.csv --format csv >result.csv
    lacks columns result.csv
}
check "the summary shows the reading, and what may have mattered" shown

through_shards() {
    table "request_time,duration_min,$ends,colour" "0,10,$ride,red"
    taxisim sweep t.csv -t 1,2 --replications 2 --shard 1/1 -o shard
    taxisim merge shard --format json |
        jq -e '.[0] | .columns.duration == {name: "duration_min", unit: "min"} and .columns_unused == ["colour"]'
}
check_with jq "JSON has the columns, also after a merge" through_shards

chosen() {
    table "request_time,duration,done,$ends,from,blank" "2023-09-04 07:30:05,500,2023-09-04 07:42:05,$ride,a,"
    reads "2023-09-04 07:30:05=720" --column dropoff_time=done
    refused "origin_zone=from cannot be used" --column origin_zone=from
    refused "date=done cannot be used" --column date=done
    refused "fare=blank cannot be used, as it is empty" --column fare=blank
    refused ":2: 'a' cannot be read as fare" --column fare=from
    exits 2 "needs --fleet" taxisim run t.csv --column shift_end=done
}
check "a column that is named is used, or refused with the reason" chosen

dates() {
    both="2023-09-04 23:55:00=600 2023-09-05 08:00:00=600"
    table "order_date,order_time,end_time,$ends" "20230904,11:55 p. m.,00:05,$ride" "20230905,8:00 a. m.,08:10,$ride"
    reads "$both"
    table "pickup_date,pickup_time,dropoff_date,dropoff_time,$ends" \
        "4.9.2023,23:55,5.9.2023,00:05,$ride" "5.9.2023,08:00,5.9.2023,08:10,$ride"
    reads "$both"
    table "date,request_time,duration,$ends" "2023-09-04,86100,600,$ride" "2023-09-05,28800,600,$ride"
    reads "$both"
    table "Year,Month,Day,Hour,Minute,duration,$ends" "2023,Sep,4,23,55,PT10M,$ride" "2023,9,5,8,0,600,$ride"
    reads "$both"
    table "date,time,duration,$ends" "2023-09-04,2355,600,$ride" "2023-09-05,800,600,$ride"
    refused "--time-format %H%M"
    reads "$both" --time-format %H%M
    table "time,duration,$ends" "Mon Sep 4 23h55 2023,600,$ride" "Tue Sep 5 08h00 2023,600,$ride"
    refused ":2: 'Mon Sep 4 23h55 2023' cannot be read"
    reads "$both" --time-format '%a %b %d %Hh%M %Y'
}
check "a date joins its time" dates

days() {
    table "Tag,time,duration,$ends" "2023-09-04,08:00,600,$ride" "2023-09-05,07:00,600,$ride"
    refused "date=Tag"
    reads "25200=600 28800=600" --column date=none
    table "day,time,duration,$ends" "1,08:00,600,$ride" "2,07:00,600,$ride"
    refused "date=day"
    reads "28800=600 111600=600" --column date=day
    table "date,Zeit,$ends" "2023-09-04,08:00,$ride"
    refused "request_time=Zeit"
}
check "days are never folded into one unasked" days

layouts() {
    table "time,$ends" "2023-01-09 08:00,$ride" "9/13/2023 08:00,$ride"
    refused ":3: the date '9/13/2023 08:00' in time is laid out unlike"
    table "time,$ends" "17:03.5,$ride"
    refused "minutes and seconds"
    table "time,$ends" "23-09-04 08:00,$ride" "23-09-05 08:00,$ride"
    refused "the year may come first"
    table "time,$ends" "04.09.2023 08:00,$ride" "09.13.2023 08:00,$ride"
    refused ":3: .* the other way round"
    table "time;duration;origin;destination" "0;1.500;a;b" "9;700;b;a"
    refused "--decimal"
    reads "0=1500 9=700" --decimal comma
    table "time,duration,$ends" "0,1.500,$ride" "9,700,$ride"
    refused "--decimal"
}
check "layouts and marks that are in doubt are refused" layouts

units() {
    stamp='2023-09-04 08:%02d:07'
    sixty "time,duration,$ends" "$stamp,10,38.7,-9.1,%.4f,-9.1" "i, 38.72 + i / 1e4"
    refused "too fast"
    grep -e "--unit duration=min" err
    taxisim run t.csv --unit duration=min >summary
    says "ride duration (min)"
    lacks Warning summary
    taxisim run t.csv --speed 20km/h | grep "^Warning: the usual recorded ride"
    sixty time,duration,origin,destination "$stamp,10,a,b" i
    refused "--unit duration=min"
    sixty time,duration,origin,destination "$stamp,600000,a,b" i
    refused "--unit duration=ms"
    table "pickup_time,dropoff_time,duration,origin,destination" "08:00:07,08:20:07,20,a,b"
    refused "disagrees with the times"
    reads "28807=1200" --column duration=none
    sixty "time,$ends" "%d,$ride" "24 * i"
    refused "--unit pickup_time=min"
    taxisim run t.csv --unit request_time=min | grep "00:00 to 23:36"
}
check "times and durations in other units are refused" units

places() {
    planar=time,duration,origin_x,origin_y,dest_x,dest_y
    table $planar 0,600,-9.14,38.71,-9.12,38.73
    refused "look like degrees"
    sixty $planar "%d,600,1.5,2.5,%.2f,2.5" "100 * i, 4 + i / 100"
    refused "--unit place=km"
    taxisim run t.csv --unit place=km --events events.csv
    grep -q ,1500.000,2500.000 events.csv
    table "time,$ends" 0,38.71,-9.14,-9.12,38.73
    refused "dest_lat=dest_lon,dest_lon=dest_lat"
    table "time,$ends" 0,-71.06,42.36,-71.08,42.35
    refused "near a pole"
    sixty "time,duration,$ends" "%d,600,38.7,%d,38.72,%d" "100 * i, i % 5 ? -9 : 2, i % 5 ? -9 : 2"
    refused ":2: .* 20% of the trips .* another city"
    [ "$(field skipped_unknown_place taxisim run t.csv --no-repair)" = 12 ]
    table "time,$ends" "0,$ride"
    printf '%s\n' lat,lon -9.14,38.71 >fleet.csv
    refused "fleet.csv: every taxi is over 200 km" --fleet fleet.csv
    table time,duration,pickup_point,dropoff_point "0,600,POINT (-9.14 38.71),POINT(-9.12 38.73)"
    taxisim run t.csv --events events.csv
    grep -q ',38.7100[0-9]*,-9.1[34]' events.csv
}
check "places in other units, swapped or far apart are refused" places

made_up() {
    for shape in "--length 24m --rate 9000" "--length 24s --rate 90000" "--city-size 3m --length 2h" \
        "--city-size 200km --length 2h" "--city airports --length 40m"; do
        # shellcheck disable=SC2086 # several options
        taxisim generate $shape | taxisim run -
    done
    sixty time,duration,origin_x,origin_y,dest_x,dest_y "%d,600,0,0,%d,0" "100 * i, i"
    taxisim run t.csv
    table time,duration,origin_x,origin_y,dest_x,dest_y 0,1,0,0,9000,0 1400,1,0,0,0.5,0
    taxisim run t.csv
}
check "generated and hand-made files are not held to physics" made_up

polyline() {
    printf '%s\n' TIMESTAMP,POLYLINE '1693814400,"[[-9.14,38.71],[-9.139,38.711],[-9.138,38.712]]"' >routes.csv
    exits 1 "convert it with" taxisim run routes.csv
    sed -n '/^duckdb/,$p' err | sh
    mv ends.csv t.csv
    reads "2023-09-04 08:00:00=30"
}
check_with duckdb "a polyline file is told how to convert it" polyline

twelve_hours() {
    sixty "time,duration,$ends" "2023-09-%02d %d:00:%02d,600,$ride" "4 + i / 12, 1 + i % 12, i"
    taxisim run t.csv --report report.html | sed -n 2,3p | grep "^Warning: every hour is from 1 to 12"
    grep -q "Warning: every hour" report.html
    echo "2023-09-05 13:00:00,600,$ride" >>t.csv
    taxisim run t.csv >summary
    lacks "every hour is" summary
}
check "a 12-hour clock gets a warning beside the headline" twelve_hours

# Lisbon went from 01:00 to 02:00 on 26 March 2023, and back on 29 October.
clocks() {
    table "pickup_time,dropoff_time,$ends" "2023-03-26 00:55:00,2023-03-26 02:05:00,$ride"
    reads "2023-03-26 00:55:00=600" --timezone Europe/Lisbon
    table "pickup_time,dropoff_time,$ends" "2023-10-29 01:55:00,2023-10-29 01:05:00,$ride" \
        "2023-10-29 01:10:00,2023-10-29 01:20:00,$ride"
    reads "2023-10-29 01:10:00=600 2023-10-29 01:55:00=600" --timezone Europe/Lisbon
    table lpep_pickup_datetime,lpep_dropoff_datetime,PULocationID,DOLocationID \
        "2023-03-12 01:58:00,2023-03-12 03:08:00,1,2"
    reads "2023-03-12 01:58:00=600"
    local_times="2023-03-25 09:00:00=600 2023-03-27 09:00:00=600"
    table "time,duration,$ends" "2023-03-25T09:00:00Z,600,$ride" "2023-03-27T09:00:00+01:00,600,$ride"
    reads "$local_times"
    table "time,duration,$ends" "2023-03-25 09:00:00+00,600,$ride" "2023-03-27 08:00:00+00,600,$ride"
    reads "$local_times" --timezone Europe/Lisbon
    taxisim run t.csv | grep "times are in UTC"
    exits 2 "not 'Lisbon'" taxisim run t.csv --timezone Lisbon
}
if [ -e /usr/share/zoneinfo/Europe/Lisbon ]; then
    check "clock changes and offsets" clocks
else
    skip "clock changes and offsets" "needs tzdata"
fi

no_trips() {
    times="2023-09-04 08:00:07,2023-09-04 08:10:07"
    table tpep_pickup_datetime,tpep_dropoff_datetime,PULocationID,DOLocationID,payment_type,fare_amount \
        "$times,1,2,4,-9" "$times,1,2,4,9" "$times,1,2,4,9" "$times,1,2,1,9" "$times,1,3,6,9" "$times,1,4,4,-9"
    taxisim run t.csv --skipped skipped.csv
    printf '%s\n' line,reason "2,reversal of a fare" "4,repeat of a row" "6,cancelled or voided trip" >wanted
    cut -d, -f2,5 skipped.csv | cmp - wanted
    table id,time,duration,origin,destination 7,0,60,a,b 7,0,60,a,b 8,0,60,a,b
    reads "0=60 0=60"
    table pickup_time,dropoff_time,origin,destination 08:00,08:10,a,b 08:00,08:10,a,b
    reads "28800=600 28800=600"
    ln t.csv same.csv
    refused "same.csv is named twice" same.csv
}
check "reversals, voided trips and plain repeats are no requests" no_trips

ordinary_zones() {
    table origin,destination,time,duration Total,264,0,60 265,1,9,60 Total,,,120
    reads "0=60 9=60"
    says "none set aside"
    printf '%s\n' zone,x,y Total,0,0 264,0,900 265,900,0 1,900,900 >zones.csv
    printf '%s\n' zone Total >fleet.csv
    taxisim run t.csv --zones zones.csv --fleet fleet.csv --speed 9m/s
}
check "Total, 264 and 265 can be zones like any other" ordinary_zones

repaired() {
    table "id,time,duration,$ends" "a,0,600,$ride" "b,9,600,,,38.73,-9.12" "c,99,600,$ride"
    taxisim run t.csv --warmup 0 --riders riders.csv --events events.csv
    [ "$(grep ',1,,0,0$' riders.csv | cut -d, -f1)" = b ]
    [ "$(grep ',1,[01],$' events.csv | cut -d, -f4 | uniq)" = b ]
    reads "0=600 99=600" --no-repair
}
check "a repaired place is shown as repaired" repaired

room() {
    table "time,$ends" "0,$ride"
    printf '%s\n' lat,lon,Capacity,Wheelchairs 38.7,-9.1,8,yes 38.7,-9.1,, >fleet.csv
    taxisim run t.csv --fleet fleet.csv >summary
    says "room for Capacity + Wheelchairs"
    echo 38.7,-9.1,2.5,0 >>fleet.csv
    refused "fleet.csv:4: '2.5' is not a number of seats" --fleet fleet.csv
}
check "a fleet file gives seats and wheelchair places" room
