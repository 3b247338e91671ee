// Package compile turns Lua source into gopher-lua's code. All Lua comes
// through Chunk, which is where that compiler's mistakes are corrected.
package compile

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/parse"

	"github.com/moonlet-run/moonlet/internal/diag"
)

// Chunk compiles source text. The error is a *diag.Error in the file name.
func Chunk(name string, source []byte) (*lua.FunctionProto, error) {
	statements, err := parse.Parse(bytes.NewReader(source), name)
	if err != nil {
		return nil, explain(name, source, err)
	}
	proto, err := lua.Compile(statements, name)
	if err != nil {
		return nil, explain(name, source, err)
	}
	return proto, nil
}

func explain(name string, source []byte, err error) error {
	mistake := &diag.Error{Pos: diag.Pos{File: name, Line: 1}, Message: err.Error()}
	if syntax, ok := errors.AsType[*parse.Error](err); ok {
		mistake.Line = syntax.Pos.Line
		mistake.Message = fmt.Sprintf("%s near '%s'", strings.TrimSpace(syntax.Message), syntax.Token)
		if syntax.Pos.Line == parse.EOF {
			mistake.Line = bytes.Count(bytes.TrimRight(source, "\r\n"), []byte("\n")) + 1
			mistake.Message = strings.TrimSpace(syntax.Message) + " at the end of the file; is an 'end' or a closing bracket missing?"
		}
	} else if compiling, ok := errors.AsType[*lua.CompileError](err); ok {
		mistake.Line, mistake.Message = max(compiling.Line, 1), compiling.Message
	}
	return mistake
}
