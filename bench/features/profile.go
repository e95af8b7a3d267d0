package main

import (
	"os"
	"runtime/pprof"
)

// profileSeconds is the least time for which each feature runs, so that slow ones do not fill the profile.
const profileSeconds = 1

// writeProfile runs every feature on a third of its large input, for Go's profile-guided optimisation.
func writeProfile(path string) {
	all := features()
	texts := make([][]byte, len(all))
	for i, f := range all {
		texts[i] = f.input(f.sizes[1] / 3)
	}
	file := must(os.Create(path))
	check(pprof.StartCPUProfile(file))
	for i, f := range all {
		for spent := 0.0; spent < profileSeconds; {
			spent += timed(func() { f.api(texts[i], f.sizes[1]/3) })
		}
	}
	pprof.StopCPUProfile()
	check(file.Close())
}
