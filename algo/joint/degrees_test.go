package joint

import (
	"slices"
	"strings"
	"testing"
)

func TestDegreesAsPeopleWriteThem(t *testing.T) {
	want := []int64{5, 1, 1500, 0}
	for _, text := range []string{
		"5, 1, 1500, 0", "5,1,1500,0", " 5 1  1500 0", "[5, 1, 1500, 0]", "5;1;1500;0;", "5\r1\r1500\r0",
		"5\t1\t1,500\t0",
		"\ufeff5\r\n1\r\n\r\n1500\r\n0\r\n", "Degree\n5\n1\n1500\n0", "# from the log\n5.0 1 1.5e3 0",
		"Reads in week 12\n\nblock,degree\n0,5\n1,1\n2,1500\n3,0\n",
		"Jobs;Block\n5;0\n1;1\n;\n1500;2\n0;3", "b0\t5\nb1\t1\nb2\t1,500\nb3\t0",
		`"name","reads"` + "\n\"a\",\"5\"\nb,1\nc,1500\nd,0",
		"Jobs by block\n5\n1\n1500\n0", "block degree\n0 5\n1 1\n2 1500\n3 0",
		"block,,degree,note\na,,5,x\nb,,1,\nc,,\"1,500\",y\nd,,0",
		"block,file,degree\n0,a,5\n1,a,1\n2,b,1500\n3,b,0",
	} {
		if got, err := ParseDegrees(text); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

func TestDegreesWithThousands(t *testing.T) {
	for _, text := range []string{"1 000, 2 000", "1,000, 2,000", "1 000\n2 000", "1\u202f000; 2\u202f000"} {
		if got, err := ParseDegrees(text); err != nil || !slices.Equal(got, []int64{1000, 2000}) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

func TestUnclearDegreesAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		" \n":                        "empty",
		"5\n1,500\n":                 `line 2: "1,500" could be one value or several`,
		"5, 1,500, 7":                "one value or several",
		"5\n1\u00a0500":              "one value or several",
		"block,degree\nb0,n/a\nb1,1": `line 2: "n/a" is not`,
		"block,degree\nb0,\nb1,1":    `line 2: "" is not`,
		"b0 none\nb1 1":              `line 1: "none" is not`,
		"Week 12\n5\n1":              "line 2: some rows have a name",
		"NaN\n5":                     `line 1: "NaN" is not`,
		"1 500\n2 500":               `line 1: "1 500" could be`,
		"100,200, 400":               `"100,200" could be`,
		"5, 1.500":                   "thousands separator or a decimal mark",
		"5 2.5":                      `"2.5" is not a number of jobs`,
		"5 1 9 3 many":               `line 1: "many" is not`,
		"5 -1":                       `"-1" is not`,
		"5\nsix\n":                   `line 2: "six" is not`,
		"id,reads\n1,5\n":            "which column",
		"block,degree\n0,5\n1\n":     "line 3: this row has 1 cell",
		"block,degree\n0,5\n1,2,3":   "line 3: this row has 3 cells",
		"5 99999999999999":           "above the limit",
		"a,5\nb,1\nTotal,6":          "line 3: this row is a total",
	} {
		if got, err := ParseDegrees(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, %v; want %q", text, got, err, want)
		}
	}
}

func TestRecipesNeverChange(t *testing.T) {
	// Zipf: 4,000 jobs in the ratio 1 : 1/2 : 1/3 : 1/4.
	for recipe, want := range map[string][]int64{"even": {118, 1441, 962, 967}, "zipf": {960, 480, 640, 1920}} {
		if got := generated(t, recipe, 4, 2, 2, 1).Degrees; !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", recipe, got, want)
		}
	}
}
