package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"localitylab/algo"
	"localitylab/algo/fault"
	"localitylab/algo/param"
	"localitylab/algo/report"
	"localitylab/algo/scenario"
)

// inputs reads the FILE... of a command, under the flags that all such commands share.
type inputs struct {
	cli      *cli
	seed     string
	settings []string
}

// inputs gives a command --seed and --import.
func (c *cli) inputs(cmd *cobra.Command) *inputs {
	in := &inputs{cli: c}
	cmd.Flags().StringVar(&in.seed, "seed", "", "replace the scenario's seed with `N`")
	cmd.Flags().StringArrayVar(&in.settings, "import", nil, "an import setting, as `KEY=VALUE`; see locality import --help")
	return in
}

// load combines the files into one scenario, with the seed that was asked for.
func (in *inputs) load(names []string) (*scenario.Scenario, *report.Import, error) {
	if len(names) == 0 {
		return nil, nil, errors.New("no file was given; name one, or - for standard input")
	}
	settings, err := param.ParsePairs(in.settings)
	if err != nil {
		return nil, nil, fault.Under("--import", err)
	}
	files := make([]algo.File, len(names))
	for i, name := range names {
		if name == "-" {
			files[i] = algo.File{Name: "standard input", Reader: in.cli.stdin}
			continue
		}
		file, size, err := openFile(name)
		if err != nil {
			return nil, nil, err
		}
		defer func() { _ = file.Close() }()
		files[i] = algo.File{Name: name, Reader: file, Size: size}
	}
	s, imported, err := algo.Load(files, algo.LoadOptions{Settings: settings, Progress: in.cli.progress()})
	if err != nil {
		return nil, nil, err
	}
	return s, imported, in.reseed(s)
}

func (in *inputs) reseed(s *scenario.Scenario) (err error) {
	if in.seed != "" {
		s.Seed, err = scenario.ParseSeed(in.seed)
	}
	return fault.Under("--seed", err)
}

// prepare loads the files and makes them ready to run. Its notes begin with the import's caveats.
func (in *inputs) prepare(names []string) (*algo.Prepared, error) {
	s, imported, err := in.load(names)
	if err != nil {
		return nil, err
	}
	return algo.PrepareImported(s, imported)
}

func openFile(name string) (*os.File, int64, error) {
	info, err := os.Stat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, 0, fmt.Errorf("%s: there is no such file", name)
	case err != nil:
		return nil, 0, err
	case info.IsDir():
		return nil, 0, fmt.Errorf("%s: this is a folder; name the files in it", name)
	}
	file, err := os.Open(name) //nolint:gosec // the user names the file
	return file, info.Size(), err
}
