// Command features times each feature through the Go API, the command line and the browser module, on a
// small input and a large one, from the input's text to the answer. It prints a Markdown table. Run it from
// the project's root, with the site built.
package main

import (
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"time"

	"localitylab/algo/units"
)

func main() {
	locality := flag.String("locality", ".tools/locality", "the command line's program")
	only := flag.String("only", "", "time only the features whose name holds this")
	profile := flag.String("profile", "", "instead of timing, write a profile for the compiler to this file")
	flag.Parse()
	if *profile != "" {
		writeProfile(*profile)
		return
	}
	folder, err := os.MkdirTemp("", "features")
	check(err)
	defer func() { check(os.RemoveAll(folder)) }()

	fmt.Println("| Feature | Input | Go API | Command line | Browser |\n|---|---|--:|--:|--:|")
	for _, f := range features() {
		if !strings.Contains(f.name, *only) {
			continue
		}
		for i, size := range f.sizes {
			text := f.input(size)
			file := filepath.Join(folder, "input")
			check(os.WriteFile(file, text, 0o600))
			flags := strings.Fields(strings.ReplaceAll(f.flags, "SIZE", strconv.Itoa(size)))
			args := append(append(strings.Fields(f.command), file), flags...)
			api := best(func() float64 { return timed(func() { f.api(text, size) }) })
			cli := best(func() float64 { return timed(func() { check(exec.Command(*locality, args...).Run()) }) })
			browser := "n/a"
			if f.inModule {
				browser = show(inBrowser(args))
			}
			fmt.Printf("| %s | %s | %s | %s | %s |\n",
				[...]string{f.name, ""}[i], units.Plural(size, f.unit), show(api), show(cli), browser)
		}
	}
}

// best returns the least of three measurements, or the only one if it is long.
func best(measure func() float64) float64 {
	least := math.Inf(1)
	for range 3 {
		runtime.GC()
		least = min(least, measure())
		if least > 2 {
			break
		}
	}
	return least
}

func timed(work func()) float64 {
	began := time.Now()
	work()
	return time.Since(began).Seconds()
}

func inBrowser(args []string) float64 {
	command := exec.Command("node", append([]string{"bench/module.js", "--wall"}, args...)...)
	command.Stderr = os.Stderr
	return must(strconv.ParseFloat(strings.TrimSpace(string(must(command.Output()))), 64))
}

func show(seconds float64) string {
	if seconds < 1 {
		return fmt.Sprintf("%.0f ms", math.Ceil(seconds*1000))
	}
	return fmt.Sprintf("%.1f s", seconds)
}

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
