package markdown

import "strconv"

// lineSet says of each line number whether it is in the set. The limit on effort bounds its length.
type lineSet []bool

// maxRanges is how many ranges are named. The lines after them are only counted.
const maxRanges = 20

func (s *lineSet) add(from, to int) {
	for len(*s) <= to {
		*s = append(*s, false)
	}
	for line := from; line <= to; line++ {
		(*s)[line] = true
	}
}

func (s *lineSet) has(line int) bool { return 0 <= line && line < len(*s) && (*s)[line] }

func (s *lineSet) String() string {
	var named string
	var ranges, count, more int
	for line, in := range *s {
		if !in {
			continue
		}
		starts, ends := !s.has(line-1), !s.has(line+1)
		if count++; starts {
			ranges++
		}
		switch {
		case ranges > maxRanges:
			more++
		case starts:
			named += ", " + strconv.Itoa(line)
		case ends:
			named += "-" + strconv.Itoa(line)
		}
	}
	if more > 0 {
		named += ", and " + strconv.Itoa(more) + " more"
	}
	switch count {
	case 0:
		return ""
	case 1:
		return "line" + named[1:]
	}
	return "lines" + named[1:]
}
