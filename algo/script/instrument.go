package script

import (
	"math"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// The interpreter counts one step for x + y, however long x is, so a loop that lengthens a list would
// take hours to reach the limit. instrument therefore passes such operands through these functions,
// which charge for their size and hand them back. No script can spell their names.
const (
	weighName    = "$weigh"    // (x, others...)
	searchName   = "$search"   // (x), on the right of in
	factorName   = "$factor"   // (x), on either side of *
	placeName    = "$place"    // (x): gives a loop a line, which while True would lack
	returnedName = "$returned" // (x), in pick: notes the line, for an illegal decision
)

// linearMethods are those of lists, strings, dicts and sets whose time grows with the receiver or an argument.
var linearMethods = []string{
	"count", "difference", "find", "format", "index", "insert", "intersection", "items", "join", "keys",
	"remove", "replace", "split", "union", "values",
}

func instrument(tree *syntax.File) {
	for _, statement := range tree.Stmts {
		if def, ok := statement.(*syntax.DefStmt); ok && def.Name.Name == "pick" {
			syntax.Walk(def, markReturn)
		}
	}
	syntax.Walk(tree, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.BinaryExpr:
			instrumentOperator(n)
		case *syntax.AssignStmt:
			instrumentAssignment(n)
		case *syntax.WhileStmt:
			n.Cond = through(placeName, n.Cond)
		case *syntax.SliceExpr:
			n.X = through(searchName, n.X)
		case *syntax.CallExpr:
			instrumentMethod(n)
		}
		return true
	})
}

func markReturn(node syntax.Node) bool {
	if n, ok := node.(*syntax.ReturnStmt); ok && n.Result != nil {
		n.Result = through(returnedName, n.Result)
	}
	return true
}

func instrumentOperator(n *syntax.BinaryExpr) {
	switch n.Op {
	case syntax.PLUS, syntax.PIPE, syntax.AMP, syntax.PERCENT, syntax.LTLT:
		n.X, n.Y = operand(weighName, n.X), operand(weighName, n.Y)
	case syntax.STAR:
		n.X, n.Y = operand(factorName, n.X), operand(factorName, n.Y)
	case syntax.IN, syntax.NOT_IN:
		n.Y = through(searchName, n.Y)
	default:
	}
}

func instrumentAssignment(n *syntax.AssignStmt) {
	// Only a plain name can be read a second time without side effects.
	name, plain := n.LHS.(*syntax.Ident)
	switch {
	case n.Op == syntax.STAR_EQ && plain:
		n.Op, n.RHS = syntax.EQ, &syntax.BinaryExpr{X: new(*name), OpPos: n.OpPos, Op: syntax.STAR, Y: n.RHS}
	case n.Op == syntax.PLUS_EQ && plain:
		n.RHS = through(weighName, n.RHS, new(*name))
	case n.Op == syntax.PLUS_EQ:
		n.RHS = through(weighName, n.RHS)
	}
}

func instrumentMethod(n *syntax.CallExpr) {
	method, ok := n.Fn.(*syntax.DotExpr)
	if !ok {
		return
	}
	switch name := method.Name.Name; {
	case slices.Contains(linearMethods, name):
		method.X = through(weighName, method.X)
	case name == "pop" && len(n.Args) == 1:
		method.X = through(searchName, method.X)
	}
	if !slices.Contains([]string{"extend", "format", "join"}, method.Name.Name) {
		return
	}
	for i, arg := range n.Args {
		switch arg.(type) {
		case *syntax.UnaryExpr, *syntax.BinaryExpr: // perhaps *args or key=value, which must stay as they are
		default:
			n.Args[i] = through(weighName, arg)
		}
	}
}

// operand is through, but spares a written number, which weighs nothing.
func operand(name string, x syntax.Expr) syntax.Expr {
	if literal, ok := x.(*syntax.Literal); ok && (literal.Token == syntax.INT || literal.Token == syntax.FLOAT) {
		return x
	}
	return through(name, x)
}

// through returns the expression name(x, others...), placed where x is.
func through(name string, x syntax.Expr, others ...syntax.Expr) syntax.Expr {
	start, end := x.Span()
	return &syntax.CallExpr{
		Fn:     &syntax.Ident{NamePos: start, Name: name},
		Lparen: start, Args: append([]syntax.Expr{x}, others...), Rparen: end,
	}
}

func (r *run) instruments() starlark.StringDict {
	pass := func(name string, f func(args starlark.Tuple) (starlark.Value, error)) *starlark.Builtin {
		return starlark.NewBuiltin(name, func(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
			r.meter.charge(callSteps)
			return f(args)
		})
	}
	return starlark.StringDict{
		weighName: pass(weighName, func(args starlark.Tuple) (starlark.Value, error) {
			steps := weight(args[0]) + textWeight(args[0])
			if len(args) > 1 && args[1].Type() != "list" { // += extends a list where it is
				steps += weight(args[1])
			}
			return args[0], r.meter.afford(steps)
		}),
		searchName: pass(searchName, func(args starlark.Tuple) (starlark.Value, error) {
			if !repeatable(args[0]) {
				return args[0], nil
			}
			return args[0], r.meter.afford(weight(args[0]) / 4)
		}),
		factorName: pass(factorName, func(args starlark.Tuple) (starlark.Value, error) {
			if repeatable(args[0]) {
				return repeated{args[0], &r.meter}, nil
			}
			return args[0], r.meter.afford(weight(args[0]))
		}),
		placeName: pass(placeName, func(args starlark.Tuple) (starlark.Value, error) {
			return args[0], r.meter.afford(0)
		}),
		returnedName: pass(returnedName, func(args starlark.Tuple) (starlark.Value, error) {
			if args[0] != starlark.None {
				r.returnedAt = r.thread.CallFrame(1).Pos
			}
			return args[0], nil
		}),
	}
}

// weight is about how many steps it takes to go through a value, each of which makes some 16 bytes.
func weight(x starlark.Value) int {
	switch x := x.(type) {
	case starlark.String, starlark.Bytes:
		return starlark.Len(x)/16 + 1
	case starlark.Int:
		if _, small := x.Int64(); !small {
			return x.BigInt().BitLen()
		}
	}
	return max(starlark.Len(x), 0)
}

// textWeight is the weight of the strings in a list or a tuple, which % and join copy.
func textWeight(x starlark.Value) (steps int) {
	if items, ok := x.(starlark.Indexable); ok && (x.Type() == "list" || x.Type() == "tuple") {
		for i := range items.Len() {
			if s, ok := items.Index(i).(starlark.String); ok {
				steps += weight(s)
			}
		}
	}
	return steps
}

// repeatable reports whether a value is one of those that * repeats and that in has to search.
func repeatable(x starlark.Value) bool {
	switch x.(type) {
	case *starlark.List, starlark.Tuple, starlark.String, starlark.Bytes:
		return true
	}
	return false
}

// repeated stands for a sequence beside *, so that the product is paid for before it is allocated.
type repeated struct {
	starlark.Value
	meter *meter
}

func (s repeated) Binary(op syntax.Token, other starlark.Value, _ starlark.Side) (starlark.Value, error) {
	times, ok := other.(starlark.Int)
	if !ok {
		return nil, nil
	}
	steps := float64(starlark.Len(s.Value)) * max(0, min(float64(times.Float()), math.MaxInt32))
	if _, text := s.Value.(starlark.String); text {
		steps /= 16
	}
	if err := s.meter.afford(int(min(steps, 1<<60))); err != nil {
		return nil, err
	}
	return starlark.Binary(op, s.Value, times)
}
