// The dialect's attributes on arguments and results.

// RUN: warpfold-opt %s --split-input-file --verify-diagnostics

// expected-error @below {{argument 0 has "wf.name" = 1 : i64, but an argument takes only wf.name = "name"}}
func.func private @f(f32 {wf.name = 1})

// -----

// expected-error @below {{but a result takes only wf.may_alias = [argument numbers]}}
func.func private @f(tensor<?xf32>) -> (tensor<?xf32> {wf.may_alias = 0})

// -----

// expected-error @below {{result 0 may alias argument 1, but there are 1, from 0}}
func.func private @f(tensor<?xf32>) -> (tensor<?xf32> {wf.may_alias = [1]})

// -----

// expected-error @below {{must be like tensors, but are 'tensor<?xf32>' and 'tensor<?xf64>'}}
func.func private @f(tensor<?xf64>) -> (tensor<?xf32> {wf.may_alias = [0]})

// -----

// expected-error @below {{must be like tensors, but are 'f32' and 'f32'}}
func.func private @f(f32) -> (f32 {wf.may_alias = [0]})
