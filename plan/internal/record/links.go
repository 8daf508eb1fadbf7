package record

import (
	"github.com/chatplan/chatplan/plan/internal/json"
	"github.com/chatplan/chatplan/plan/internal/text"
)

// Link is something that a step produced. URL may be empty.
type Link struct{ Title, URL string }

// Fields reads and writes the link.
func (l *Link) Fields(c *json.Codec) {
	c.Text("title", &l.Title)
	c.Text("url", &l.URL)
}

// Links is an item's links as a JSON list, or "" for none. Being text, it keeps an item comparable.
type Links string

// All gives the links in the order in which they were attached.
func (links Links) All() (all []Link) {
	for at := json.Value(links).Walk(); at.Next(); {
		var link Link
		for member := at.Value.Walk(); member.Next(); { // Only LinksOf makes a Links, so it needs no checking.
			if member.Name == "title" {
				link.Title = member.Value.Text()
			} else {
				link.URL = member.Value.Text()
			}
		}
		all = append(all, link)
	}
	return all
}

// LinksOf makes a Links.
func LinksOf(all []Link) Links {
	return Links(json.EncodeList(len(all), func(i int) json.Shape { return &all[i] }))
}

// With adds a link, unless it is there.
func (links Links) With(link Link) Links {
	all := links.All()
	for _, other := range all {
		if other == link {
			return links
		}
	}
	return LinksOf(append(all, link))
}

func (links Links) tidy() Links {
	all := links.All()
	for i, link := range all {
		all[i] = Link{text.Line(link.Title), text.Line(link.URL)}
	}
	return LinksOf(all)
}

func (links Links) check() *Refusal {
	all := links.All()
	if len(all) > MaxLinks {
		return OverLimit("links", "The item", MaxLinks, "links")
	}
	for _, link := range all {
		if text.Longer(link.URL, MaxURL) {
			return OverLimit("url", "The address", MaxURL, "characters")
		}
		if link.URL != text.Line(link.URL) {
			return RefuseField(CodeInvalid, "url", "An address must be one line of text.")
		}
		if refusal := CheckTitle("title", link.Title); refusal != nil {
			return refusal
		}
	}
	return nil
}

// LinksField carries a list of links.
func LinksField(c *json.Codec, name string, field *Links) {
	if !c.Reading() {
		c.Verbatim(name, string(*field))
		return
	}
	var all []Link
	c.List(name, 0, json.AtMost(MaxLinks, func(i int) json.Shape {
		all = append(all, Link{})
		return &all[i]
	}))
	*field = LinksOf(all)
}
