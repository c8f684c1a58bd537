// Each schedule refuses a kernel that its emitter could not run.

// RUN: warpfold-opt %s --split-input-file --verify-diagnostics

func.func @f(%n: index, %out: tensor<?xindex>) {
  // expected-error @below {{has a schedule that is for kernels of rank 0}}
  %0 = wf.kernel (member %i < %n) outs(%out[%i] : tensor<?xindex>)
      schedule #wf.scalars<threads = 32, vector = 1, unroll = 1, block = shuffle>
      geometry(blocks = %n) {
    wf.yield %i : index
  }
  return
}

// -----

func.func @f(%n: index, %out: tensor<?xindex>, %offsets: tensor<?xi32>) {
  // expected-error @below {{has a schedule that is for dense kernels of one sweep}}
  %0 = wf.kernel (group %i < %n, member %j < %n) over %offsets : tensor<?xi32> outs(%out[%i] : tensor<?xindex>)
      schedule #wf.grid_stride<threads = 32, vector = 1, unroll = 1, block = shuffle>
      geometry(lanes = %n, parts = %n, turns = %n, blocks = %n) {
    wf.yield %i : index
  }
  return
}

// -----

func.func @f(%n: index, %out: tensor<?xindex>) {
  // expected-error @below {{has a schedule that is for folds of whole tensors}}
  %0 = wf.kernel (group %i < %n, member %j < %n) outs(%out[%i] : tensor<?xindex>)
      schedule #wf.atomic<threads = 32, vector = 1, unroll = 1, block = shuffle>
      geometry(lanes = %n, parts = %n, turns = %n, blocks = %n) {
    wf.yield %i : index
  }
  return
}

// -----

func.func @f(%n: index, %out: tensor<?xindex>) {
  // expected-error @below {{has a schedule that is for dense kernels of one sweep over several axes}}
  %0 = wf.kernel (member %i < %n) outs(%out[%i] : tensor<?xindex>)
      schedule #wf.strips<threads = 32, vector = 1, unroll = 1, block = shuffle>
      geometry(lanes = %n, parts = %n, turns = %n, blocks = %n) {
    wf.yield %i : index
  }
  return
}

// -----

func.func @f(%n: index, %out: tensor<?xindex>) {
  // expected-error @below {{has a schedule that is for dense kernels of one sweep, and unrolls by a power of two}}
  %0 = wf.kernel (member %i < %n) outs(%out[%i] : tensor<?xindex>)
      schedule #wf.subtrees<threads = 32, vector = 1, unroll = 3, block = shuffle>
      geometry(lanes = %n, parts = %n, run = %n, turns = %n, blocks = %n) {
    wf.yield %i : index
  }
  return
}

// -----

func.func @f(%n: index, %out: tensor<?xindex>) {
  // expected-error @below {{has a schedule that is for dense rows}}
  %0 = wf.kernel (member %j < %n, group %i < %n) outs(%out[%i] : tensor<?xindex>)
      schedule #wf.on_chip<threads = 32, vector = 1, unroll = 1, block = shuffle>
      geometry(lanes = %n, parts = %n, ahead = %n, turns = %n, blocks = %n) {
    wf.yield %i : index
  }
  return
}

// -----

func.func @f(%n: index, %out: tensor<?xindex>, %A: !wf.matrix<packed, f32, i32>) {
  // expected-error @below {{has a schedule that is for ell, sell and csr}}
  %0 = wf.kernel (group %i < %n, member %j < %n) over %A : !wf.matrix<packed, f32, i32> outs(%out[%i] : tensor<?xindex>)
      schedule #wf.slots<threads = 32, vector = 1, unroll = 1, block = shuffle>
      geometry(lanes = %n, parts = %n, turns = %n, blocks = %n) {
    wf.yield %i : index
  }
  return
}

// -----

func.func @f(%n: index, %out: tensor<?xindex>, %A: !wf.matrix<ell, f32, i32>) {
  // expected-error @below {{has a schedule that is for segments and csr}}
  %0 = wf.kernel (group %i < %n, member %j < %n) over %A : !wf.matrix<ell, f32, i32> outs(%out[%i] : tensor<?xindex>)
      schedule #wf.even_split<threads = 32, vector = 1, unroll = 1, block = shuffle>
      geometry(quota = %n, span = %n, shares = %n, pieces = %n, cuts = %n, blocks = %n) {
    wf.yield %i : index
  }
  return
}

// -----

func.func @f(%n: index, %out: tensor<?xindex>, %A: !wf.matrix<ell, f32, i32>) {
  // expected-error @below {{has a schedule that is for packed matrices}}
  %0 = wf.kernel (group %i < %n, member %j < %n) over %A : !wf.matrix<ell, f32, i32> outs(%out[%i] : tensor<?xindex>)
      schedule #wf.tiles<threads = 32, vector = 1, unroll = 1, block = shuffle>
      geometry(turns = %n, pieces = %n, cuts = %n, blocks = %n) {
    wf.yield %i : index
  }
  return
}

// -----

func.func @f(%n: index, %out: tensor<?xindex>, %A: !wf.matrix<packed, f32, i32>) {
  // expected-error @below {{has a schedule that is for packed matrices, and unrolls by 1, 2, 4 or 8}}
  %0 = wf.kernel (group %i < %n, member %j < %n) over %A : !wf.matrix<packed, f32, i32> outs(%out[%i] : tensor<?xindex>)
      schedule #wf.hot_tiles<threads = 32, vector = 1, unroll = 16, block = shuffle>
      geometry(turns = %n, pieces = %n, cuts = %n, blocks = %n) {
    wf.yield %i : index
  }
  return
}

// -----

func.func @f(%n: index, %out: tensor<?xindex>, %A: !wf.matrix<ell, f32, i32>) {
  // expected-error @below {{has a schedule that is for kernels over cuts}}
  %0 = wf.kernel (group %i < %n, member %j < %n) over %A : !wf.matrix<ell, f32, i32> outs(%out[%i] : tensor<?xindex>)
      schedule #wf.cut_groups<threads = 32, vector = 1, unroll = 1, block = shuffle>
      geometry(blocks = %n) {
    wf.yield %i : index
  }
  return
}

// -----

func.func @f(%n: index, %out: tensor<?xindex>) {
  %0 = wf.kernel (member %i < %n) outs(%out[%i] : tensor<?xindex>)
      // expected-error @below {{threads must be a power of two from 32 to 1024, not 48}}
      schedule #wf.grid_stride<threads = 48, vector = 1, unroll = 1, block = shuffle>
      geometry(lanes = %n, parts = %n, turns = %n, blocks = %n) {
    wf.yield %i : index
  }
  return
}

// -----

func.func @f(%n: index, %out: tensor<?xindex>) {
  %0 = wf.kernel (member %i < %n) outs(%out[%i] : tensor<?xindex>)
      schedule #wf.grid_stride<threads = 32, vector = 1, unroll = 1, block = shuffle>
      // expected-error @below {{expected 'lanes'}}
      geometry(parts = %n, lanes = %n, turns = %n, blocks = %n) {
    wf.yield %i : index
  }
  return
}
