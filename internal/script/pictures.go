package script

import (
	"cmp"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/symtool/symtool/internal/lists"

	"go.starlark.net/starlark"
	"gonum.org/v1/gonum/mat"

	"github.com/symtool/symtool/internal/picture"
	"github.com/symtool/symtool/perm"
)

func floatsOf(v starlark.Value) ([]float64, error) {
	list, err := elements(v)
	if err != nil {
		return nil, err
	}
	return lists.Map(list, toFloat)
}

func labelsOf(v starlark.Value) ([]string, error) {
	list, err := elements(v)
	labels, _ := lists.Map(list, func(v starlark.Value) (string, error) { return textOf(v), nil })
	return labels, err
}

func (s *Session) definePictures() {
	s.definePicture("plot", "plot(path, xs, ys) draws a line, or one for each entry if ys is a dict.", drawLines)
	s.definePicture("bars", "bars(path, labels, values) draws bars.", func(a picture.Axes, x, y starlark.Value) (*picture.Picture, error) {
		labels, labelErr := labelsOf(x)
		values, err := floatsOf(y)
		if err = cmp.Or(labelErr, err); err != nil {
			return nil, err
		}
		return picture.Bars(a, labels, values)
	})
	s.definePicture("heatmap", "heatmap(path, labels, rows) draws a matrix. The labels are those of its rows, and of its columns if it is square.", drawHeatMap)
}

func (s *Session) definePicture(name, doc string, draw func(a picture.Axes, x, y starlark.Value) (*picture.Picture, error)) {
	s.define(name, doc+" It also takes title, xlabel and ylabel, and writes SVG, PNG or PDF.", func(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		var path string
		var x, y starlark.Value
		var a picture.Axes
		if err := starlark.UnpackArgs(name, args, kwargs, "path", &path, "x", &x, "y", &y, "title?", &a.Title, "xlabel?", &a.X, "ylabel?", &a.Y); err != nil {
			return nil, err
		}
		p, err := draw(a, x, y)
		if err != nil {
			return nil, err
		}
		return starlark.None, s.host.Write(path, func(w io.Writer) error {
			return p.Write(w, strings.ToLower(strings.TrimPrefix(filepath.Ext(path), ".")))
		})
	})
}

func drawLines(a picture.Axes, x, y starlark.Value) (*picture.Picture, error) {
	named := []starlark.Tuple{{starlark.String(""), y}}
	if dict, ok := y.(*starlark.Dict); ok {
		named = dict.Items()
	}
	xs, xErr := floatsOf(x)
	series, err := lists.Map(named, func(pair starlark.Tuple) (picture.Series, error) {
		ys, err := floatsOf(pair[1])
		return picture.Series{Name: textOf(pair[0]), X: xs, Y: ys}, err
	})
	if err = cmp.Or(xErr, err); err != nil {
		return nil, err
	}
	return picture.Lines(a, series, nil)
}

func drawHeatMap(a picture.Axes, x, y starlark.Value) (*picture.Picture, error) {
	labels, labelErr := labelsOf(x)
	list, listErr := elements(y)
	rows, err := lists.Map(list, floatsOf)
	if err = cmp.Or(labelErr, listErr, err); err != nil {
		return nil, err
	}
	if len(rows) == 0 || len(rows) != len(labels) || slices.ContainsFunc(rows, func(row []float64) bool { return len(row) != len(rows[0]) || len(row) == 0 }) {
		return nil, errors.New("a heat map needs a label for each row, and rows of one length")
	}
	columns := labels
	if len(rows[0]) != len(rows) {
		columns, _ = labelsOf(tupleOf(perm.Identity(len(rows[0])).OneLine()))
	}
	return picture.HeatMap(a, labels, columns, mat.NewDense(len(rows), len(rows[0]), slices.Concat(rows...)), nil)
}
