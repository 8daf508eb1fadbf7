package record

import "strings"

// timeShape is how times are stored. They are written by hand because package time would add 40 KB to plan.wasm.
const timeShape = "0000-00-00T00:00:00.000Z"

// lastMilli is the end of the year 9999.
const lastMilli = 253402300799999

// Millis holds a time to the years that can be written.
func Millis(now int64) int { return int(min(max(now, 0), lastMilli)) }

func timeText(millis int) string {
	// Years are counted from March, which puts the leap day last.
	days := millis/86_400_000 + 719_468
	era, dayOfEra := days/146_097, days%146_097
	yearOfEra := (dayOfEra - dayOfEra/1460 + dayOfEra/36_524 - dayOfEra/146_096) / 365
	dayOfYear := dayOfEra - (365*yearOfEra + yearOfEra/4 - yearOfEra/100)
	month := (5*dayOfYear + 2) / 153
	out := []byte(timeShape)
	for _, part := range [...]struct{ end, value int }{
		{3, era*400 + yearOfEra + month/10},
		{6, (month+2)%12 + 1},
		{9, dayOfYear - (153*month+2)/5 + 1},
		{12, millis / 3_600_000 % 24},
		{15, millis / 60_000 % 60},
		{18, millis / 1000 % 60},
		{22, millis % 1000},
	} {
		for i, n := part.end, part.value; n > 0; i, n = i-1, n/10 {
			out[i] += byte(n % 10)
		}
	}
	return string(out)
}

// validTime reports whether text is a time as records hold it.
func validTime(text string) bool {
	if len(text) != len(timeShape) {
		return false
	}
	for i := range len(text) {
		if digit := '0' <= text[i] && text[i] <= '9'; text[i] != timeShape[i] && (timeShape[i] != '0' || !digit) {
			return false
		}
	}
	return "01" <= text[5:7] && text[5:7] <= "12" && "01" <= text[8:10] && text[8:10] <= "31" &&
		text[11:13] < "24" && text[14] < '6' && text[17] < '6'
}

// TimeOr reads a time from a file, which may have no milliseconds.
func TimeOr(written, otherwise string) string {
	if short, ok := strings.CutSuffix(written, "Z"); ok && len(short) == len(timeShape)-5 {
		written = short + ".000Z"
	}
	if validTime(written) {
		return written
	}
	return otherwise
}

// Shifted moves a valid time by some milliseconds.
func Shifted(at string, millis int) string {
	number := func(from, to int) (n int) {
		for _, digit := range at[from:to] {
			n = n*10 + int(digit-'0')
		}
		return n
	}
	month := (number(5, 7) + 9) % 12
	year := number(0, 4) - month/10
	days := year*365 + year/4 - year/100 + year/400 + (153*month+2)/5 + number(8, 10) - 719_469
	seconds := ((days*24+number(11, 13))*60+number(14, 16))*60 + number(17, 19)
	return timeText(Millis(int64(seconds*1000 + number(20, 23) + millis)))
}
