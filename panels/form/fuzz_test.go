package form

import (
	"math"
	"testing"

	"wbpsm/model/field"
)

func FuzzTypedText(f *testing.F) {
	for _, text := range []string{"0,25 s", "80ms", "#102030", "2, 0, -1", `"3"`, "{Count}", "{$Speed}", " true"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if n, _ := parseNumber(text, "s"); math.IsNaN(n) || math.IsInf(n, 0) {
			t.Errorf("%q is the number %v", text, n)
		}
		if c, err := parseColor(text); err == nil {
			if again, err := parseColor(formatColor(c)); err != nil || again.SRGB() != c.SRGB() {
				t.Errorf("the colour %q reads back as %v, %v", text, again, err)
			}
		}
		value, _ := ParseValue(text, field.Shape{}, true)
		if again, err := ParseValue(FormatValue(value, field.Shape{}), field.Shape{}, true); err != nil || again != value {
			t.Errorf("the value %q reads back as %v, %v", text, again, err)
		}
	})
}
