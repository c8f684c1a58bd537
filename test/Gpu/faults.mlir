// Entries that read where device data tells them to.

func.func @gather(%table: tensor<?xf32>, %indices: tensor<?xi32>) -> tensor<?xf32> {
  %found = wf.map %indices : tensor<?xi32> -> tensor<?xf32> {
  ^bb0(%index: i32):
    %at = arith.index_cast %index : i32 to index
    %element = tensor.extract %table[%at] : tensor<?xf32>
    wf.yield %element : f32
  }
  return %found : tensor<?xf32>
}

// Follows `next` from each start until all are at 0, and counts the steps, up to
// a million.
func.func @chase(%next: tensor<?xi32>, %starts: tensor<?xi32>) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %most = arith.constant 1000000 : i32
  %last:2 = scf.while (%places = %starts, %steps = %zero)
      : (tensor<?xi32>, i32) -> (tensor<?xi32>, i32) {
    %sum = wf.reduce add %places : tensor<?xi32>
    %isAway = arith.cmpi ne, %sum, %zero : i32
    %mayGoOn = arith.cmpi slt, %steps, %most : i32
    %goesOn = arith.andi %isAway, %mayGoOn : i1
    scf.condition(%goesOn) %places, %steps : tensor<?xi32>, i32
  } do {
  ^bb0(%places: tensor<?xi32>, %steps: i32):
    %moved = wf.map %places : tensor<?xi32> -> tensor<?xi32> {
    ^bb0(%place: i32):
      %at = arith.index_cast %place : i32 to index
      %successor = tensor.extract %next[%at] : tensor<?xi32>
      wf.yield %successor : i32
    }
    %more = arith.addi %steps, %one : i32
    scf.yield %moved, %more : tensor<?xi32>, i32
  }
  return %last#1 : i32
}

// Counts up to the sum of what it gathers, and so for ever if that is NaN.
func.func @count_to(%table: tensor<?xf32>, %indices: tensor<?xi32>) -> f32 {
  %zero = arith.constant 0.0 : f32
  %one = arith.constant 1.0 : f32
  %found = call @gather(%table, %indices) : (tensor<?xf32>, tensor<?xi32>) -> tensor<?xf32>
  %goal = wf.reduce add %found : tensor<?xf32>
  %count = scf.while (%so_far = %zero) : (f32) -> f32 {
    %goesOn = arith.cmpf une, %so_far, %goal : f32
    scf.condition(%goesOn) %so_far : f32
  } do {
  ^bb0(%so_far: f32):
    %more = arith.addf %so_far, %one : f32
    scf.yield %more : f32
  }
  return %count : f32
}
