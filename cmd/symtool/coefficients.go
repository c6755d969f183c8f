package main

import (
	"context"
	"errors"
	"math/big"

	"github.com/spf13/cobra"

	"github.com/symtool/symtool/characters"
	"github.com/symtool/symtool/internal/report"
	"github.com/symtool/symtool/young"
)

// alone reports a number that people see with nothing around it.
func alone(out *answer, value string) {
	out.Say("%s", value)
	out.Set("value", report.Exact(value))
}

// integerOf returns a command that maps some partitions to one integer.
func (a *app) integerOf(count int, s spec, compute func(ctx context.Context, p []young.Partition) (*big.Int, error)) *cobra.Command {
	s.least, s.most = count, count
	return a.command(s, func(ctx context.Context, args []string, out *answer) error {
		p, err := parseShapes(args)
		if err != nil {
			return err
		}
		value, err := compute(ctx, p)
		alone(out, value.String())
		return err
	})
}

func (a *app) character() *cobra.Command {
	return a.integerOf(2, spec{
		use: "character SHAPE CLASS", short: "Give one character value",
		example: "symtool character 4,1 3,2\nsymtool character 10^10 2^50",
	}, func(ctx context.Context, p []young.Partition) (*big.Int, error) {
		return characters.Value(ctx, p[0], p[1])
	})
}

func (a *app) kronecker() *cobra.Command {
	return a.integerOf(3, spec{
		use: "kronecker LAMBDA MU NU", short: "Give the multiplicity of χ_ν in χ_λ·χ_μ",
		example: "symtool kronecker 3,2,1 3,2,1 3,2,1\nsymtool kronecker 90,6,4 10^10 10^10",
	}, func(ctx context.Context, p []young.Partition) (*big.Int, error) {
		return characters.Kronecker(ctx, p[0], p[1], p[2])
	})
}

func (a *app) lr() *cobra.Command {
	return a.integerOf(3, spec{
		use: "lr LAMBDA MU NU", short: "Give a Littlewood–Richardson coefficient; ν is the large shape",
		example: "symtool lr 2,1 2,1 3,2,1",
	}, func(ctx context.Context, p []young.Partition) (*big.Int, error) {
		return characters.LittlewoodRichardson(ctx, p[0], p[1], p[2])
	})
}

func (a *app) classmult() *cobra.Command {
	return a.integerOf(3, spec{
		use: "classmult ALPHA BETA GAMMA", short: "Count the ways to write a member of class γ as one of α times one of β",
		example: "symtool classmult 2,1,1 2,1,1 3,1",
	}, func(ctx context.Context, p []young.Partition) (*big.Int, error) {
		return characters.ClassCoefficient(ctx, p[0], p[1], p[2])
	})
}

func (a *app) kostka() *cobra.Command {
	return a.command(spec{
		use: "kostka SHAPE WEIGHT", short: "Count the semistandard tableaux of a shape, which may be skew, and a weight", least: 2, most: 2,
		example: "symtool kostka 3,2 2,2,1\nsymtool kostka 5,4,2/3,1 1^7",
	}, func(ctx context.Context, args []string, out *answer) error {
		shape, shapeErr := young.ParseSkew(args[0])
		weight, err := parseWeight(args[1])
		if err = errors.Join(shapeErr, err); err != nil {
			return err
		}
		count, err := characters.Kostka(ctx, shape, weight)
		alone(out, count.String())
		return err
	})
}
