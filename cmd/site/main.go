// Command site builds the static site into dist/. Run it through build.sh, from the project's root.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

func main() {
	out := flag.String("out", "dist", "the `folder` to build into")
	quick := flag.Bool("quick", false, "leave out the single file and the zip")
	flags := flag.Bool("goflags", false, "only print the GOFLAGS with which the site's programs are compiled")
	flag.Parse()
	if *flags {
		fmt.Println(strings.Join(compilerFlags(), " "))
		return
	}
	if err := build(*out, *quick); err != nil {
		fmt.Fprintln(os.Stderr, "site:", err)
		os.Exit(1)
	}
}

func build(out string, quick bool) error {
	s := site{}
	steps := []func() error{s.compile, s.gather, s.addManual, s.addFirstScreen, s.assemble}
	if quick { // those of an earlier build would be out of date
		steps = append(steps, func() error {
			return errors.Join(os.RemoveAll(filepath.Join(out, singleFile)), os.RemoveAll(filepath.Join(out, zipFile)))
		})
	} else {
		steps = append(steps, s.addSingleFile, s.addZip)
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return err
		}
	}
	return s.write(out, "public")
}
