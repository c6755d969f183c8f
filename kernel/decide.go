package kernel

import (
	"context"
	"errors"
	"fmt"

	"github.com/symtool/symtool/exact/symbolic"
	"github.com/symtool/symtool/job"
	"github.com/symtool/symtool/posdef"
)

// Diffusive is the validity of every diffusion kernel.
var Diffusive = Theorem("exp(βH) is the square of the symmetric exp(βH/2)")

// ErrNotSymmetric is wrapped by the error for a function that no flag can make a kernel.
var ErrNotSymmetric = errors.New("a kernel must be symmetric")

// Decide is [Conclude] on the verdict on f. The error, if there is one, is that of making f.
func Decide(ctx context.Context, group string, f *posdef.Function, err error) (Validity, error) {
	var r *posdef.Result
	if err == nil {
		r, err = posdef.Decide(ctx, f)
	}
	return Conclude(group, r, err)
}

// Conclude turns the verdict on some group, or the failure to reach one, into a validity.
func Conclude(group string, r *posdef.Result, err error) (Validity, error) {
	switch {
	case errors.Is(err, job.ErrTooLarge) || errors.Is(err, symbolic.ErrUndecided):
		return Validity{Unproved, err.Error()}, nil
	case err != nil:
		return Validity{Status: Unproved}, err
	case r.Verdict == posdef.NotSymmetric:
		return Validity{Status: Refuted}, fmt.Errorf("%w, but this differs at %.60v and at its inverse", ErrNotSymmetric, r.Asymmetric)
	case r.Verdict == posdef.NotPSD:
		return Validity{Refuted, fmt.Sprintf("on %s it has a negative eigenvalue, in the block %s", group, r.Least.Name())}, nil
	case r.Verdict == posdef.Undecided:
		return Validity{Unproved, r.Reason}, nil
	}
	return Theorem(fmt.Sprintf("it is proved %s on %s", r.Verdict, group)), nil
}
