package script

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"math/big"
	"math/rand/v2"
	"reflect"
	"slices"

	"github.com/symtool/symtool/internal/lists"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
	"gonum.org/v1/gonum/mat"

	"github.com/symtool/symtool/exact/symbolic"
	"github.com/symtool/symtool/fourier"
	"github.com/symtool/symtool/group"
	"github.com/symtool/symtool/perm"
	"github.com/symtool/symtool/posdef"
	"github.com/symtool/symtool/young"
)

// A kind is how scripts see one Go type. Its methods are Go functions that take the value first.
// Their other arguments and their results are converted by type.
type kind[T any] struct {
	name    string
	text    func(T) string
	methods map[string]goFunc
	binary  func(op syntax.Token, x T, y starlark.Value, side starlark.Side) (starlark.Value, error) // nil, nil declines
	compare func(x, y T) int
	call    goFunc
	length  func(T) int
	item    func(x T, i int) starlark.Value
}

// A goFunc is a function of any signature.
type goFunc any

// An object is a Go value in a script. It is immutable.
type object[T any] struct {
	value T
	*kind[T]
}

// A sequence is an object that has items.
type sequence[T any] struct{ object[T] }

func (k *kind[T]) of(value T) starlark.Value {
	if k.length != nil {
		return sequence[T]{object[T]{value, k}}
	}
	return object[T]{value, k}
}

func (o object[T]) held() Held            { return o.value }
func (o object[T]) String() string        { return o.text(o.value) }
func (o object[T]) Type() string          { return o.name }
func (o object[T]) Name() string          { return o.name }
func (object[T]) Freeze()                 {}
func (object[T]) Truth() starlark.Bool    { return true }
func (o object[T]) Hash() (uint32, error) { return starlark.String(o.String()).Hash() }
func (o object[T]) AttrNames() []string   { return slices.Sorted(maps.Keys(o.methods)) }

func (s sequence[T]) Len() int                   { return s.length(s.value) }
func (s sequence[T]) Index(i int) starlark.Value { return s.item(s.value, i) }

func (s sequence[T]) Iterate() starlark.Iterator {
	items := make(starlark.Tuple, s.Len())
	for i := range items {
		items[i] = s.Index(i)
	}
	return items.Iterate()
}

func (o object[T]) Attr(name string) (starlark.Value, error) {
	f := o.methods[name]
	if f == nil {
		return nil, nil
	}
	return starlark.NewBuiltin(name, func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		// The commonest methods go without reflection, which would take longer than they do.
		if f, ok := f.(func(T) T); ok && len(args)+len(kwargs) == 0 {
			return o.of(f(o.value)), nil
		}
		if f, ok := f.(func(T) int); ok && len(args)+len(kwargs) == 0 {
			return starlark.MakeInt(f(o.value)), nil
		}
		return invoke(thread, name, f, reflect.ValueOf(o.value), args, kwargs)
	}), nil
}

func (o object[T]) CallInternal(thread *starlark.Thread, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	if o.call == nil {
		return nil, fmt.Errorf("a %s cannot be called", o.name)
	}
	return invoke(thread, o.name, o.call, reflect.ValueOf(o.value), args, kwargs)
}

func (o object[T]) Binary(op syntax.Token, y starlark.Value, side starlark.Side) (starlark.Value, error) {
	if o.binary == nil {
		return nil, nil
	}
	return o.binary(op, o.value, y, side)
}

func (o object[T]) CompareSameType(op syntax.Token, y starlark.Value, _ int) (bool, error) {
	if o.compare == nil {
		return false, fmt.Errorf("two values of the type %s cannot be compared", o.name)
	}
	return starlark.Compare(op, starlark.MakeInt(o.compare(o.value, y.(holder).held().(T))), starlark.MakeInt(0))
}

// A holder has a Go value, or nil.
type holder interface{ held() Held }

// as returns the Go value in v, if it has that type.
func as[T any](v starlark.Value) (value T, ok bool) {
	if h, holds := v.(holder); holds {
		value, ok = h.held().(T)
	}
	return value, ok
}

// invoke passes a context and a source of random numbers itself. The receiver may be invalid, for none.
func invoke(thread *starlark.Thread, name string, f goFunc, receiver reflect.Value, args starlark.Tuple, kwargs []starlark.Tuple) (result starlark.Value, err error) {
	defer func() { // some methods panic on an argument that is out of range
		if recover() != nil {
			err = errors.New("an argument is out of range")
		}
		if err != nil {
			err = fmt.Errorf("%s: %w", name, err)
		}
	}()
	function := reflect.ValueOf(f)
	signature, in := function.Type(), make([]reflect.Value, 0, 4)
	if receiver.IsValid() {
		in = append(in, receiver)
	}
	for len(in) < signature.NumIn() {
		switch wanted := signature.In(len(in)); {
		case wanted == reflect.TypeFor[context.Context]():
			in = append(in, reflect.ValueOf(contextOf(thread)))
		case wanted == reflect.TypeFor[*rand.Rand]():
			in = append(in, reflect.ValueOf(thread.Local("session").(*Session).random))
		case len(args) == 0:
			return nil, errors.New("it needs more arguments")
		default:
			value, err := toGo(args[0], wanted)
			if in, args = append(in, value), args[1:]; err != nil {
				return nil, err
			}
		}
	}
	if len(args)+len(kwargs) > 0 {
		return nil, errors.New("it takes fewer arguments, and none with a name")
	}
	out := function.Call(in)
	if last := out[len(out)-1]; last.Type() == reflect.TypeFor[error]() && !last.IsNil() {
		return nil, last.Interface().(error)
	}
	return fromGo(out[0].Interface())
}

func toGo(v starlark.Value, wanted reflect.Type) (reflect.Value, error) {
	if h, ok := v.(holder); ok && reflect.TypeOf(h.held()) == wanted {
		return reflect.ValueOf(h.held()), nil
	}
	var value Held
	var err error
	switch wanted {
	case reflect.TypeFor[starlark.Value]():
		value = v
	case reflect.TypeFor[int]():
		value, err = starlark.AsInt32(v)
	case reflect.TypeFor[perm.Perm]():
		value, err = perm.Parse(textOf(v))
	case reflect.TypeFor[young.Partition]():
		value, err = young.Parse(textOf(v))
	default:
		err = fmt.Errorf("this %s is not the kind of value that it takes", v.Type())
	}
	return reflect.ValueOf(value), err
}

func fromGo(x Held) (starlark.Value, error) {
	switch x := x.(type) {
	case starlark.Value:
		return x, nil
	case bool:
		return starlark.Bool(x), nil
	case int:
		return starlark.MakeInt(x), nil
	case float64:
		return starlark.Float(x), nil
	case string:
		return starlark.String(x), nil
	case *big.Int:
		return starlark.MakeBigInt(x), nil
	case symbolic.Expr:
		return fromExpr(x), nil
	case perm.Perm:
		return permKind.of(x), nil
	case young.Partition:
		return partitionKind.of(x), nil
	case young.Tableau:
		return tableauKind.of(x), nil
	case *group.Group:
		return groupKind.of(x), nil
	case *posdef.Function:
		return functionKind.of(x), nil
	case *fourier.Spectrum:
		return spectrumKind.of(x), nil
	case young.Diagram:
		return starlark.String(x.String()), nil
	case mat.Matrix:
		rows, _ := x.Dims()
		list, _ := lists.Map(perm.Identity(rows), func(i int) ([]float64, error) { return mat.Row(nil, i, x), nil })
		return fromGo(list)
	}
	var list []starlark.Value
	items := reflect.ValueOf(x) // a slice, or a sequence
	for item := range each(items) {
		v, err := fromGo(item.Interface())
		if list = append(list, v); err != nil {
			return nil, err
		}
	}
	return starlark.NewList(list), nil
}

func each(items reflect.Value) iter.Seq[reflect.Value] {
	if items.Kind() == reflect.Func {
		return items.Seq()
	}
	return func(yield func(reflect.Value) bool) {
		for i := 0; i < items.Len() && yield(items.Index(i)); i++ {
		}
	}
}
