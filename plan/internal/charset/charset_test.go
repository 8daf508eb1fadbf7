package charset

import (
	"encoding/binary"
	"testing"
	"unicode/utf16"
)

func inUTF16(order binary.AppendByteOrder, text string) string {
	var file []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		file = order.AppendUint16(file, unit)
	}
	return string(file)
}

func TestEveryUnicodeEncodingGivesTheSameText(t *testing.T) {
	// Read in the wrong byte order, the second text would have a row of "N".
	for _, text := range []string{"- [ ] Añadir 🚀\r\n", "- 一一一一一一"} {
		marked := "\uFEFF" + text
		for _, file := range []string{text, marked, inUTF16(binary.LittleEndian, marked), inUTF16(binary.BigEndian, marked)} {
			if got, ok := Decode(file); !ok || got != text {
				t.Errorf("%q gave %q, %v", file, got, ok)
			}
		}
	}
}

func TestNothingElseIsGuessedAt(t *testing.T) {
	for name, file := range map[string]string{
		"Latin-1":                  "- A\xF1adir",
		"UTF-16 LE with no mark":   inUTF16(binary.LittleEndian, "- 一"),
		"UTF-16 BE with no mark":   inUTF16(binary.BigEndian, "- Pack"),
		"UTF-32":                   "\xFF\xFE\x00\x00-\x00\x00\x00",
		"UTF-16 cut in a unit":     "\xFF\xFE-\x00a",
		"UTF-16 cut in a pair":     "\xFF\xFE-\x00\x3D\xD8",
		"UTF-8 with one zero byte": "- a b c d e f g h i j \x00k",
	} {
		if text, ok := Decode(file); ok {
			t.Errorf("%s was read as %q", name, text)
		}
	}
}
