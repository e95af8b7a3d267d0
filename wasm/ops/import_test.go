package ops

import (
	"strings"
	"testing"

	"localitylab/algo/param"
	"localitylab/wasm/protocol"
)

func TestAnImportsWarningsStayWithItsScenarioButGiveNoNameAway(t *testing.T) {
	files := []protocol.File{
		{Name: "fsck.txt", Blob: protocol.NewBlob([]byte("/f 9 bytes, 1 block(s):  OK\n0. blk_1_1 len=9 repl=2 [10.0.0.1:50010, 10.9.9.9:50010]\n"))},
		{Name: "topology.txt", Blob: protocol.NewBlob([]byte("Rack: /a\n   10.0.0.1:50010 (one)\n"))},
	}
	for _, anonymise := range []string{"false", "true"} {
		imported, err := importFiles(&Call{}, protocol.ImportRequest{Files: files, Settings: param.Settings{"anonymise": anonymise}})
		if err != nil {
			t.Fatal(err)
		}
		want := "The import gave 2 warnings."
		if anonymise == "false" {
			want = "Warning on import: " + strings.Join(imported.Report.Warnings(), "\nWarning on import: ")
		}
		if got := imported.Document.Scenario.Description; got != want {
			t.Errorf("anonymise %s: the description is %q, want %q", anonymise, got, want)
		}
	}
}
