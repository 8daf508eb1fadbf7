package text_test

import (
	"strings"
	"testing"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"pgregory.net/rapid"

	"github.com/chatplan/chatplan/plan/internal/text"
)

func TestTitlesInDifferentDressAreAlike(t *testing.T) {
	for _, titles := range [][]string{
		{"Pay", "pay.", "PAY!", "Pay:", "Pay。", "Pay...", "Pay !", "- Pay", "* Pay", "•Pay", "2. Pay", "12) Pay", "– Pay"},
		{"Pay", "✅ Pay", "🚀Pay", "👩🏽‍💻 Pay", "⚠️ Pay", "1️⃣ Pay", "- 2. ✅ Pay!", "P\u200bay\ufeff", "\u200e2. Pay\u00ad."},
		{`Say "it's ok"`, "Say “it’s ok”", "Say «itʼs ok»"},
		{"Cut - then paste", "Cut—then paste", "Cut – then paste"},
		{"Việt", "Vie\u0323\u0302t", "Viê\u0323t", "VIẸ\u0302T"},
		{"İzmir", "I\u0307zmir", "izmir"},
		{"🚀", "🚀.", "1. 🚀"},
		{"Pay", "Pay ✅", "Pay✔\uFE0F", "Pay. ✓", "[x] Pay", "- [ ] Pay", "2、Pay", "Ｐａｙ！", "２．　Ｐａｙ"},
		{"加糖（2勺）", "加糖(2勺)", "加糖 (２ 勺 )", "2、加糖（2勺）", "2.加糖（2勺）。", "2. 加糖（2勺）", "・加糖（2勺）✅"},
		{"Gitでバグ・ログを直す", "Git で ﾊﾞｸﾞ･ﾛｸﾞ を直す｡"},
	} {
		for _, title := range titles[1:] {
			if !text.Alike(titles[0], title) {
				t.Errorf("%q gives %q, and %q gives %q", titles[0], text.Likeness(titles[0]), title, text.Likeness(title))
			}
		}
	}
}

func TestTitlesThatSayOtherThingsAreNotAlike(t *testing.T) {
	seen := map[string]string{}
	for _, title := range []string{
		"Deploy v1", "Deploy v2", "Learn C", "Learn C++", "Learn C#", "Learn C?", "año", "ano", "かき", "かぎ", "мой", "мои",
		"5 degrees", "-5 degrees", "2.5 degrees", "2 eggs", "3 eggs", "eggs", "🚀", "🔥", "🚀🔥", "1. 🎉", "1.", "2.",
		"...", "!", "-", "\u200b", "\u200c", ".env", "env", "x ≤ 1", "≤ 1", "≥ 1",
		"✅", "✓", "a ✓ b", "a b", "ab", "[x]", "[a] b", "2、3日", "3日", "1.5升", "5升", "아버지 가방", "아버지가 방",
	} {
		likeness := text.Likeness(title)
		if other, alike := seen[likeness]; alike || likeness == "" {
			t.Errorf("%q and %q both give %q", title, other, likeness)
		}
		seen[likeness] = title
	}
}

func TestEveryOtherWidthIsAlikeToTheUsualOne(t *testing.T) {
	for r := '！'; r <= 'ﾟ'; r++ {
		if r == '｟' || r == '｠' { // These have no ASCII form.
			continue
		}
		if usual := norm.NFKC.String(string(r)); !text.Alike("x"+string(r)+"x", "x"+usual+"x") {
			t.Errorf("%q is not alike to %q", r, usual)
		}
	}
}

func TestRandomTitlesAreAlikeJustIfTheirLikenessesAre(t *testing.T) {
	pieces := rapid.SliceOfN(rapid.SampledFrom([]string{
		"a", "A", "ａ", "x", "茶", " ", "-", ".", "2", "２", "、", ")", "[x] ", "[ ] ", "✅", "・",
	}), 1, 4)
	rapid.Check(t, func(t *rapid.T) {
		for range 200 {
			a, b := text.Line(strings.Join(pieces.Draw(t, "a"), "")), text.Line(strings.Join(pieces.Draw(t, "b"), ""))
			if text.Alike(a, b) != (text.Likeness(a) == text.Likeness(b)) {
				t.Fatalf("%q gives %q, and %q gives %q", a, text.Likeness(a), b, text.Likeness(b))
			}
		}
	})
}

func TestEveryComposedLetterIsAlikeToItsParts(t *testing.T) {
	composed := 0
	for r := range rune(0x10000) {
		if !unicode.IsLetter(r) || !unicode.In(r, unicode.Latin, unicode.Greek, unicode.Cyrillic, unicode.Hiragana, unicode.Katakana, unicode.Hangul) {
			continue
		}
		if parts := norm.NFD.String(string(r)); parts != string(r) {
			composed++
			if !text.Alike("x"+string(r)+"x", "x"+parts+"x") {
				t.Errorf("%+q is not alike to %+q", r, parts)
			}
		}
	}
	if composed < 12_000 {
		t.Errorf("only %d letters were tried", composed)
	}
}
