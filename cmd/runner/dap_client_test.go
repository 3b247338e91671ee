package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-dap"
)

type dapArgs = map[string]any

type dapMessage struct {
	Type, Event, Message string
	Success              bool
	Body                 struct {
		Reason, Text, Output, Result string
		ExitCode, VariablesReference int
		Breakpoints                  []dap.Breakpoint
		StackFrames                  []dap.StackFrame
		Scopes                       []dap.Scope
		Variables                    []dap.Variable
	}
}

// dapEditor talks to a real runner about a game of one script, hero.lua.
type dapEditor struct {
	*testing.T
	game    string
	process *exec.Cmd
	in      io.Writer
	out     *bufio.Reader
	events  []dapMessage
	printed string
}

func mustDAP(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func writeDAPGame(t *testing.T, script string) string {
	dir := t.TempDir()
	mustDAP(t, os.WriteFile(filepath.Join(dir, "scene.toml"), []byte("[[object]]\nname = \"hero\"\nscript = \"hero\"\nx = 7\n"), 0o600))
	mustDAP(t, os.WriteFile(filepath.Join(dir, "hero.lua"), []byte(script), 0o600))
	return dir
}

func newDAPEditor(t *testing.T, script string, flags ...string) *dapEditor {
	t.Parallel()
	game := writeDAPGame(t, script)
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	process := exec.CommandContext(ctx, "runner", append([]string{"dap"}, flags...)...)
	in, err := process.StdinPipe()
	mustDAP(t, err)
	out, err := process.StdoutPipe()
	mustDAP(t, err)
	process.Stderr = os.Stderr
	mustDAP(t, process.Start())
	e := &dapEditor{T: t, game: game, process: process, in: in, out: bufio.NewReader(out)}
	t.Cleanup(func() {
		defer cancel()
		e.ask("disconnect", nil)
		mustDAP(t, process.Wait())
	})
	e.ask("initialize", dapArgs{"adapterID": "moonlet"})
	e.await("initialized")
	return e
}

func (e *dapEditor) receive() (m dapMessage) {
	e.Helper()
	content, err := dap.ReadBaseMessage(e.out)
	if err != nil {
		e.Fatalf("%v, after the output %q", err, e.printed)
	}
	_, err = dap.DecodeProtocolMessage(content)
	mustDAP(e.T, err)
	mustDAP(e.T, json.Unmarshal(content, &m))
	if e.printed += m.Body.Output; m.Type == "event" {
		e.events = append(e.events, m)
	}
	return m
}

func (e *dapEditor) try(command string, arguments dapArgs) dapMessage {
	e.Helper()
	content, err := json.Marshal(dapArgs{"seq": 1, "type": "request", "command": command, "arguments": arguments})
	mustDAP(e.T, err)
	mustDAP(e.T, dap.WriteBaseMessage(e.in, content))
	for {
		if m := e.receive(); m.Type == "response" {
			return m
		}
	}
}

func (e *dapEditor) ask(command string, arguments dapArgs) dapMessage {
	e.Helper()
	m := e.try(command, arguments)
	if !m.Success {
		e.Fatalf("%s %v: %s", command, arguments, m.Message)
	}
	return m
}

func (e *dapEditor) await(event string) dapMessage {
	e.Helper()
	for {
		if i := slices.IndexFunc(e.events, func(m dapMessage) bool { return m.Event == event }); i >= 0 {
			m := e.events[i]
			e.events = e.events[i+1:]
			return m
		}
		e.receive()
	}
}

func (e *dapEditor) awaitOutput(text string) {
	e.Helper()
	for !strings.Contains(e.printed, text) {
		e.receive()
	}
}

func (e *dapEditor) launch(arguments dapArgs) {
	arguments["game"], arguments["headless"] = e.game, true
	e.ask("launch", arguments)
	e.ask("configurationDone", nil)
}

func (e *dapEditor) breakAt(points ...dap.SourceBreakpoint) []dap.Breakpoint {
	return e.ask("setBreakpoints", dapArgs{"source": dapArgs{"path": filepath.Join(e.game, "hero.lua")}, "breakpoints": points}).Body.Breakpoints
}

func (e *dapEditor) expect(got, want any) {
	e.Helper()
	if got != want {
		e.Fatalf("got %v, want %v; the output is %q", got, want, e.printed)
	}
}

// stops sends a command, unless it is "", and expects a reason and the lines of the stack.
func (e *dapEditor) stops(command, want string) {
	e.Helper()
	if command != "" {
		e.ask(command, nil)
	}
	got := e.await("stopped").Body.Reason
	for _, frame := range e.ask("stackTrace", nil).Body.StackFrames {
		got += fmt.Sprint(" ", frame.Line)
	}
	e.expect(got, want)
}

func (e *dapEditor) evaluate(frame int, expression string) dapMessage {
	e.Helper()
	return e.ask("evaluate", dapArgs{"frameId": frame, "expression": expression})
}

func (e *dapEditor) list(reference int) string {
	var rows []string
	for _, v := range e.ask("variables", dapArgs{"variablesReference": reference}).Body.Variables {
		rows = append(rows, v.Name+"="+v.Value)
	}
	return strings.Join(rows, "; ")
}

func (e *dapEditor) scope(frame, index int) string {
	return e.list(e.ask("scopes", dapArgs{"frameId": frame}).Body.Scopes[index].VariablesReference)
}

func (e *dapEditor) contains(got, want string) {
	e.Helper()
	if !strings.Contains(got, want) {
		e.Fatalf("%q lacks %q", got, want)
	}
}
