package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// TestMain lets the tests' own binary stand in for the command, under its name, which saves building it.
func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) == "locality" {
		main()
	}
	m.Run()
}

// transcript is what one command line gave.
type transcript struct {
	status         int
	stdout, stderr string
}

// typed runs a command line, split at its spaces, with a standard input.
func typed(t *testing.T, stdin, line string) transcript {
	t.Helper()
	var stdout, stderr strings.Builder
	status := execute(t.Context(), strings.Fields(line), strings.NewReader(stdin), &stdout, &stderr)
	return transcript{status, stdout.String(), stderr.String()}
}

// printed runs a command line that must succeed, and returns its output.
func printed(t *testing.T, stdin, line string) string {
	t.Helper()
	s := typed(t, stdin, line)
	if s.status != exitDone {
		t.Fatalf("%s: exit %d: %s", line, s.status, s.stderr)
	}
	return s.stdout
}

func decoded[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return value
}

// saved writes a file in the current folder.
func saved(t *testing.T, name, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}
