// Generated from python/warpfold/linalg, by
//
//     python scripts/export_solvers.py cg pcg bicgstab
//
// Each entry returns x, which may be the buffer of x0, and the iterations that
// it took. Then lsqr returns SciPy's istop and |b - A x|, and the others
// |b - A x| / |b|, computed anew from that x.

// Entries without csr in their names take these matrices.
!matrix32 = !wf.matrix<packed, f32, i32>
!matrix64 = !wf.matrix<packed, f64, i32>

func.func @cg_f64(%A: !matrix64, %b: tensor<?xf64>, %x0: tensor<?xf64>, %rtol: f64, %max_iterations: i64) -> (tensor<?xf64> {wf.may_alias = [2]}, i64, f64) {
  %0 = arith.constant true
  %1 = wf.dim %A, 0 : !matrix64
  %2 = wf.dim %A, 1 : !matrix64
  %3 = arith.constant 0 : index
  %4 = tensor.dim %b, %3 : tensor<?xf64>
  %5 = tensor.dim %x0, %3 : tensor<?xf64>
  %6 = arith.index_cast %4 : index to i64
  %7 = arith.index_cast %1 : index to i64
  %8 = arith.index_cast %2 : index to i64
  %9 = arith.cmpi ne, %7, %6 : i64
  %10 = arith.cmpi ne, %8, %6 : i64
  %11 = arith.ori %9, %10 : i1
  %12 = arith.xori %11, %0 : i1
  cf.assert %12, "A must be square, with a row for each element of b"
  %13 = arith.index_cast %5 : index to i64
  %14 = arith.cmpi ne, %13, %6 : i64
  %15 = arith.xori %14, %0 : i1
  cf.assert %15, "x0 and b differ in length"
  %16 = wf.map %b : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%17: f64):
    %18 = math.absf %17 : f64
    wf.yield %18 : f64
  }
  %19 = wf.reduce max %16 : tensor<?xf64>
  %20 = arith.constant 0 : i64
  %21 = arith.constant 0.0 : f64
  %22 = arith.maximumf %21, %19 : f64
  %23 = math.sqrt %22 : f64
  %24 = arith.constant 2.2250738585072014e-308 : f64
  %25 = arith.maximumf %23, %24 : f64
  %26 = arith.bitcast %25 : f64 to i64
  %27 = arith.constant 9218868437227405312 : i64
  %28 = arith.andi %26, %27 : i64
  %29 = arith.bitcast %28 : i64 to f64
  %30 = arith.constant 1 : i64
  %31 = arith.constant 1.0 : f64
  %32 = arith.divf %31, %29 : f64
  %33 = arith.maximumf %22, %24 : f64
  %34 = arith.bitcast %33 : f64 to i64
  %35 = arith.andi %34, %27 : i64
  %36 = arith.bitcast %35 : i64 to f64
  %37 = arith.divf %31, %36 : f64
  %38 = wf.map %b : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%39: f64):
    %40 = arith.mulf %37, %39 : f64
    wf.yield %40 : f64
  }
  %41 = wf.map %38 : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%42: f64):
    %43 = arith.mulf %42, %42 : f64
    wf.yield %43 : f64
  }
  %44 = wf.reduce add %41 : tensor<?xf64>
  %45 = math.sqrt %44 : f64
  %46 = arith.divf %32, %37 : f64
  %47 = arith.mulf %45, %46 : f64
  %48 = arith.maximumf %47, %24 : f64
  %49 = arith.cmpf oeq, %22, %21 : f64
  %50 = wf.map %x0 : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%51: f64):
    %52 = arith.select %49, %21, %51 : f64
    wf.yield %52 : f64
  }
  %53 = arith.mulf %32, %21 : f64
  %54 = arith.divf %53, %48 : f64
  %55 = arith.maximumf %rtol, %54 : f64
  %56 = arith.cmpi eq, %2, %5 : index
  cf.assert %56, "shapes (?, ?) and (?,) are not aligned"
  %57 = arith.cmpi eq, %1, %4 : index
  cf.assert %57, "operands could not be broadcast together with shapes (?,) (?,)"
  %58 = arith.constant 0x7FF0000000000000 : f64
  %59 = arith.constant 4 : i64
  %60 = arith.constant 2.0 : f64
  %61 = arith.divf %55, %60 : f64
  %62 = arith.constant 1.7763568394002505e-15 : f64
  %63 = arith.cmpi eq, %2, %4 : index
  cf.assert %63, "shapes (?, ?) and (?,) are not aligned"
  %64 = arith.constant 0.01 : f64
  %65 = arith.constant 67108864.0 : f64
  %66 = arith.constant 4503599627370496.0 : f64
  %67 = arith.constant false
  %68 = arith.divf %31, %32 : f64
  %69 = arith.cmpi eq, %4, %5 : index
  cf.assert %69, "operands could not be broadcast together with shapes (?,) (?,)"
  %70 = arith.constant 4.0 : f64
  %71, %72, %73, %74, %75, %76, %77, %78, %79, %80 = scf.while (%81 = %0, %82 = %50, %83 = %20, %84 = %20, %85 = %21, %86 = %50, %87 = %58, %88 = %58, %89 = %58, %90 = %20) : (i1, tensor<?xf64>, i64, i64, f64, tensor<?xf64>, f64, f64, f64, i64) -> (i1, tensor<?xf64>, i64, i64, f64, tensor<?xf64>, f64, f64, f64, i64) {
    scf.condition(%81) %81, %82, %83, %84, %85, %86, %87, %88, %89, %90 : i1, tensor<?xf64>, i64, i64, f64, tensor<?xf64>, f64, f64, f64, i64
  } do {
  ^bb0(%81: i1, %82: tensor<?xf64>, %83: i64, %84: i64, %85: f64, %86: tensor<?xf64>, %87: f64, %88: f64, %89: f64, %90: i64):
    %91 = wf.map %b : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%92: f64):
      %93 = arith.mulf %32, %92 : f64
      wf.yield %93 : f64
    }
    %94 = wf.map %82 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%95: f64):
      %96 = arith.mulf %32, %95 : f64
      wf.yield %96 : f64
    }
    %97 = wf.spmv %A, %94 : !matrix64, tensor<?xf64>
    %98 = wf.map %91, %97 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%99: f64, %100: f64):
      %101 = arith.subf %99, %100 : f64
      wf.yield %101 : f64
    }
    %102 = wf.map %98 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%103: f64):
      %104 = math.absf %103 : f64
      wf.yield %104 : f64
    }
    %105 = wf.nrm2 %102 : tensor<?xf64>
    %106 = wf.map %98 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%107: f64):
      %108 = math.absf %107 : f64
      wf.yield %108 : f64
    }
    %109 = wf.nrm2 %106 : tensor<?xf64>
    %110 = arith.divf %105, %48 : f64
    %111 = math.sqrt %105 : f64
    %112 = math.sqrt %109 : f64
    %113 = arith.mulf %111, %112 : f64
    %114 = arith.maximumf %113, %24 : f64
    %115 = arith.bitcast %114 : f64 to i64
    %116 = arith.andi %115, %27 : i64
    %117 = arith.bitcast %116 : i64 to f64
    %118 = arith.divf %31, %117 : f64
    %119 = wf.map %98 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%120: f64):
      %121 = arith.mulf %118, %120 : f64
      wf.yield %121 : f64
    }
    %122 = wf.map %98 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%123: f64):
      %124 = arith.mulf %118, %123 : f64
      wf.yield %124 : f64
    }
    %125 = arith.cmpi eq, %83, %20 : i64
    %126 = arith.maximumf %89, %55 : f64
    %127 = arith.cmpf ole, %110, %126 : f64
    %128 = arith.cmpf olt, %110, %88 : f64
    %129 = arith.andi %128, %127 : i1
    %130 = arith.ori %125, %129 : i1
    %131 = wf.map %82, %86 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%132: f64, %133: f64):
      %134 = arith.select %130, %132, %133 : f64
      wf.yield %134 : f64
    }
    %135 = arith.select %130, %110, %87 : f64
    %136 = arith.select %130, %110, %88 : f64
    %137 = arith.select %125, %110, %89 : f64
    %138 = arith.divf %88, %60 : f64
    %139 = arith.cmpf olt, %110, %138 : f64
    %140 = arith.andi %130, %139 : i1
    %141 = arith.addi %90, %30 : i64
    %142 = arith.select %140, %20, %141 : i64
    %143 = math.isfinite %110 : f64
    %144 = arith.cmpi slt, %142, %59 : i64
    %145 = arith.andi %143, %144 : i1
    %146 = arith.cmpf ogt, %136, %55 : f64
    %147 = arith.andi %146, %145 : i1
    %148 = arith.cmpi slt, %84, %max_iterations : i64
    %149 = arith.andi %147, %148 : i1
    %150 = arith.select %125, %55, %61 : f64
    %151 = arith.mulf %62, %110 : f64
    %152 = arith.maximumf %85, %151 : f64
    %153 = arith.maximumf %150, %152 : f64
    %154 = arith.subi %max_iterations, %84 : i64
    %155 = arith.select %149, %154, %20 : i64
    %156 = arith.mulf %118, %48 : f64
    %157 = arith.divf %31, %156 : f64
    %158 = tensor.splat %21[%4] : tensor<?xf64>
    %159 = wf.map %119, %122 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%160: f64, %161: f64):
      %162 = arith.mulf %160, %161 : f64
      wf.yield %162 : f64
    }
    %163 = wf.reduce add %159 : tensor<?xf64>
    %164 = arith.cmpi sgt, %155, %20 : i64
    %165, %166, %167, %168, %169, %170, %171, %172 = scf.while (%173 = %164, %174 = %155, %175 = %110, %176 = %67, %177 = %163, %178 = %119, %179 = %122, %180 = %158) : (i1, i64, f64, i1, f64, tensor<?xf64>, tensor<?xf64>, tensor<?xf64>) -> (i1, i64, f64, i1, f64, tensor<?xf64>, tensor<?xf64>, tensor<?xf64>) {
      scf.condition(%173) %173, %174, %175, %176, %177, %178, %179, %180 : i1, i64, f64, i1, f64, tensor<?xf64>, tensor<?xf64>, tensor<?xf64>
    } do {
    ^bb0(%173: i1, %174: i64, %175: f64, %176: i1, %177: f64, %178: tensor<?xf64>, %179: tensor<?xf64>, %180: tensor<?xf64>):
      %181 = wf.spmv %A, %179 : !matrix64, tensor<?xf64>
      %182 = wf.map %179, %181 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%183: f64, %184: f64):
        %185 = arith.mulf %183, %184 : f64
        wf.yield %185 : f64
      }
      %186 = wf.reduce add %182 : tensor<?xf64>
      %187 = arith.divf %177, %186 : f64
      %188 = math.isfinite %187 : f64
      %189 = arith.select %188, %187, %21 : f64
      %190 = wf.map %179 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%191: f64):
        %192 = arith.mulf %189, %191 : f64
        wf.yield %192 : f64
      }
      %193 = wf.map %190, %180 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%194: f64, %195: f64):
        %196 = arith.addf %194, %195 : f64
        wf.yield %196 : f64
      }
      %197 = arith.negf %189 : f64
      %198 = wf.map %181 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%199: f64):
        %200 = arith.mulf %197, %199 : f64
        wf.yield %200 : f64
      }
      %201 = wf.map %198, %178 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%202: f64, %203: f64):
        %204 = arith.addf %202, %203 : f64
        wf.yield %204 : f64
      }
      %205 = wf.map %201 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%206: f64):
        %207 = arith.mulf %206, %206 : f64
        wf.yield %207 : f64
      }
      %208 = wf.reduce add %205 : tensor<?xf64>
      %209 = arith.divf %208, %177 : f64
      %210 = wf.map %179 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%211: f64):
        %212 = arith.mulf %209, %211 : f64
        wf.yield %212 : f64
      }
      %213 = wf.map %210, %201 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%214: f64, %215: f64):
        %216 = arith.addf %214, %215 : f64
        wf.yield %216 : f64
      }
      %217 = arith.cmpf olt, %175, %64 : f64
      %218 = arith.select %217, %65, %66 : f64
      %219 = arith.cmpf une, %189, %21 : f64
      %220 = wf.map %201 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%221: f64):
        %222 = arith.mulf %221, %221 : f64
        wf.yield %222 : f64
      }
      %223 = wf.reduce add %220 : tensor<?xf64>
      %224 = math.sqrt %223 : f64
      %225 = arith.mulf %157, %224 : f64
      %226 = arith.extui %219 : i1 to i64
      %227 = arith.subi %174, %226 : i64
      %228 = arith.cmpf olt, %225, %175 : f64
      %229 = arith.select %228, %225, %175 : f64
      %230 = arith.mulf %218, %229 : f64
      %231 = arith.cmpf ole, %225, %230 : f64
      %232 = arith.andi %219, %231 : i1
      %233 = arith.cmpf ogt, %225, %153 : f64
      %234 = arith.andi %232, %233 : i1
      %235 = arith.cmpi sgt, %227, %20 : i64
      %236 = arith.andi %234, %235 : i1
      %237 = arith.xori %231, %0 : i1
      scf.yield %236, %227, %229, %237, %208, %201, %213, %193 : i1, i64, f64, i1, f64, tensor<?xf64>, tensor<?xf64>, tensor<?xf64>
    }
    %238 = arith.divf %31, %118 : f64
    %239 = wf.map %172 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%240: f64):
      %241 = arith.mulf %240, %238 : f64
      wf.yield %241 : f64
    }
    %242 = wf.map %239 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%243: f64):
      %244 = arith.mulf %243, %68 : f64
      wf.yield %244 : f64
    }
    %245 = wf.map %82, %242 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%246: f64, %247: f64):
      %248 = arith.addf %246, %247 : f64
      wf.yield %248 : f64
    }
    %249 = wf.map %245 : tensor<?xf64> -> tensor<?xi1> {
    ^bb0(%250: f64):
      %251 = math.isfinite %250 : f64
      wf.yield %251 : i1
    }
    %252 = wf.map %249, %245, %82 : tensor<?xi1>, tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%253: i1, %254: f64, %255: f64):
      %256 = arith.select %253, %254, %255 : f64
      wf.yield %256 : f64
    }
    %257 = wf.map %82, %252 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%258: f64, %259: f64):
      %260 = arith.select %168, %258, %259 : f64
      wf.yield %260 : f64
    }
    %261 = arith.divf %110, %70 : f64
    %262 = arith.cmpf olt, %167, %261 : f64
    %263 = arith.andi %168, %262 : i1
    %264 = arith.mulf %60, %167 : f64
    %265 = arith.select %263, %264, %21 : f64
    %266 = arith.subi %155, %166 : i64
    %267 = arith.addi %83, %30 : i64
    %268 = arith.addi %84, %266 : i64
    scf.yield %149, %257, %267, %268, %265, %131, %135, %136, %137, %142 : i1, tensor<?xf64>, i64, i64, f64, tensor<?xf64>, f64, f64, f64, i64
  }
  return %76, %74, %77 : tensor<?xf64>, i64, f64
}

func.func @pcg_f64(%A: !matrix64, %b: tensor<?xf64>, %x0: tensor<?xf64>, %rtol: f64, %max_iterations: i64) -> (tensor<?xf64> {wf.may_alias = [2]}, i64, f64) {
  %0 = arith.constant true
  %1 = wf.dim %A, 0 : !matrix64
  %2 = wf.dim %A, 1 : !matrix64
  %3 = arith.constant 0 : index
  %4 = tensor.dim %b, %3 : tensor<?xf64>
  %5 = tensor.dim %x0, %3 : tensor<?xf64>
  %6 = arith.constant 0 : i64
  %7 = arith.minsi %1, %2 : index
  %8 = wf.diagonal %A : !matrix64
  %9 = arith.constant 1 : i64
  %10 = arith.constant 1.0 : f64
  %11 = wf.map %8 : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%12: f64):
    %13 = arith.divf %10, %12 : f64
    wf.yield %13 : f64
  }
  %14 = wf.map %11 : tensor<?xf64> -> tensor<?xi1> {
  ^bb0(%15: f64):
    %16 = math.isfinite %15 : f64
    wf.yield %16 : i1
  }
  %17 = wf.map %14, %11 : tensor<?xi1>, tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%18: i1, %19: f64):
    %20 = arith.select %18, %19, %10 : f64
    wf.yield %20 : f64
  }
  %21 = arith.index_cast %4 : index to i64
  %22 = arith.index_cast %1 : index to i64
  %23 = arith.index_cast %2 : index to i64
  %24 = arith.cmpi ne, %22, %21 : i64
  %25 = arith.cmpi ne, %23, %21 : i64
  %26 = arith.ori %24, %25 : i1
  %27 = arith.xori %26, %0 : i1
  cf.assert %27, "A must be square, with a row for each element of b"
  %28 = arith.index_cast %5 : index to i64
  %29 = arith.cmpi ne, %28, %21 : i64
  %30 = arith.xori %29, %0 : i1
  cf.assert %30, "x0 and b differ in length"
  %31 = wf.map %b : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%32: f64):
    %33 = math.absf %32 : f64
    wf.yield %33 : f64
  }
  %34 = wf.reduce max %31 : tensor<?xf64>
  %35 = arith.constant 0.0 : f64
  %36 = arith.maximumf %35, %34 : f64
  %37 = math.sqrt %36 : f64
  %38 = arith.constant 2.2250738585072014e-308 : f64
  %39 = arith.maximumf %37, %38 : f64
  %40 = arith.bitcast %39 : f64 to i64
  %41 = arith.constant 9218868437227405312 : i64
  %42 = arith.andi %40, %41 : i64
  %43 = arith.bitcast %42 : i64 to f64
  %44 = arith.divf %10, %43 : f64
  %45 = arith.maximumf %36, %38 : f64
  %46 = arith.bitcast %45 : f64 to i64
  %47 = arith.andi %46, %41 : i64
  %48 = arith.bitcast %47 : i64 to f64
  %49 = arith.divf %10, %48 : f64
  %50 = wf.map %b : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%51: f64):
    %52 = arith.mulf %49, %51 : f64
    wf.yield %52 : f64
  }
  %53 = wf.map %50 : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%54: f64):
    %55 = arith.mulf %54, %54 : f64
    wf.yield %55 : f64
  }
  %56 = wf.reduce add %53 : tensor<?xf64>
  %57 = math.sqrt %56 : f64
  %58 = arith.divf %44, %49 : f64
  %59 = arith.mulf %57, %58 : f64
  %60 = arith.maximumf %59, %38 : f64
  %61 = wf.map %b : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%62: f64):
    %63 = arith.mulf %44, %62 : f64
    wf.yield %63 : f64
  }
  %64 = arith.cmpi eq, %4, %7 : index
  cf.assert %64, "operands could not be broadcast together with shapes (?,) (?,)"
  %65 = wf.map %17, %61 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%66: f64, %67: f64):
    %68 = arith.mulf %66, %67 : f64
    wf.yield %68 : f64
  }
  %69 = arith.index_cast %7 : index to i64
  %70 = arith.cmpi ne, %69, %21 : i64
  %71 = arith.xori %70, %0 : i1
  cf.assert %71, "M must return a vector as long as its argument"
  %72 = wf.map %65 : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%73: f64):
    %74 = math.absf %73 : f64
    wf.yield %74 : f64
  }
  %75 = wf.nrm2 %72 : tensor<?xf64>
  %76 = arith.maximumf %75, %38 : f64
  %77 = arith.cmpf oeq, %36, %35 : f64
  %78 = wf.map %x0 : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%79: f64):
    %80 = arith.select %77, %35, %79 : f64
    wf.yield %80 : f64
  }
  %81 = arith.mulf %44, %35 : f64
  %82 = arith.divf %81, %60 : f64
  %83 = arith.maximumf %rtol, %82 : f64
  %84 = arith.cmpi eq, %2, %5 : index
  cf.assert %84, "shapes (?, ?) and (?,) are not aligned"
  %85 = arith.cmpi eq, %1, %4 : index
  cf.assert %85, "operands could not be broadcast together with shapes (?,) (?,)"
  %86 = arith.constant 0x7FF0000000000000 : f64
  %87 = arith.constant 4 : i64
  %88 = arith.constant 2.0 : f64
  %89 = arith.divf %83, %88 : f64
  %90 = arith.constant 1.7763568394002505e-15 : f64
  %91 = arith.cmpi eq, %2, %7 : index
  cf.assert %91, "shapes (?, ?) and (?,) are not aligned"
  %92 = arith.cmpi eq, %1, %7 : index
  cf.assert %92, "operands could not be broadcast together with shapes (?,) (?,)"
  %93 = arith.constant 0.01 : f64
  %94 = arith.constant 67108864.0 : f64
  %95 = arith.constant 4503599627370496.0 : f64
  %96 = arith.constant false
  %97 = arith.divf %10, %44 : f64
  %98 = arith.cmpi eq, %4, %5 : index
  cf.assert %98, "operands could not be broadcast together with shapes (?,) (?,)"
  %99 = arith.constant 4.0 : f64
  %100, %101, %102, %103, %104, %105, %106, %107, %108, %109 = scf.while (%110 = %0, %111 = %78, %112 = %6, %113 = %6, %114 = %35, %115 = %78, %116 = %86, %117 = %86, %118 = %86, %119 = %6) : (i1, tensor<?xf64>, i64, i64, f64, tensor<?xf64>, f64, f64, f64, i64) -> (i1, tensor<?xf64>, i64, i64, f64, tensor<?xf64>, f64, f64, f64, i64) {
    scf.condition(%110) %110, %111, %112, %113, %114, %115, %116, %117, %118, %119 : i1, tensor<?xf64>, i64, i64, f64, tensor<?xf64>, f64, f64, f64, i64
  } do {
  ^bb0(%110: i1, %111: tensor<?xf64>, %112: i64, %113: i64, %114: f64, %115: tensor<?xf64>, %116: f64, %117: f64, %118: f64, %119: i64):
    %120 = wf.map %b : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%121: f64):
      %122 = arith.mulf %44, %121 : f64
      wf.yield %122 : f64
    }
    %123 = wf.map %111 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%124: f64):
      %125 = arith.mulf %44, %124 : f64
      wf.yield %125 : f64
    }
    %126 = wf.spmv %A, %123 : !matrix64, tensor<?xf64>
    %127 = wf.map %120, %126 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%128: f64, %129: f64):
      %130 = arith.subf %128, %129 : f64
      wf.yield %130 : f64
    }
    %131 = wf.map %17, %127 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%132: f64, %133: f64):
      %134 = arith.mulf %132, %133 : f64
      wf.yield %134 : f64
    }
    %135 = wf.map %127 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%136: f64):
      %137 = math.absf %136 : f64
      wf.yield %137 : f64
    }
    %138 = wf.nrm2 %135 : tensor<?xf64>
    %139 = wf.map %131 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%140: f64):
      %141 = math.absf %140 : f64
      wf.yield %141 : f64
    }
    %142 = wf.nrm2 %139 : tensor<?xf64>
    %143 = arith.divf %138, %60 : f64
    %144 = arith.divf %142, %76 : f64
    %145 = arith.maximumf %143, %144 : f64
    %146 = math.sqrt %138 : f64
    %147 = math.sqrt %142 : f64
    %148 = arith.mulf %146, %147 : f64
    %149 = arith.maximumf %148, %38 : f64
    %150 = arith.bitcast %149 : f64 to i64
    %151 = arith.andi %150, %41 : i64
    %152 = arith.bitcast %151 : i64 to f64
    %153 = arith.divf %10, %152 : f64
    %154 = wf.map %127 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%155: f64):
      %156 = arith.mulf %153, %155 : f64
      wf.yield %156 : f64
    }
    %157 = wf.map %131 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%158: f64):
      %159 = arith.mulf %153, %158 : f64
      wf.yield %159 : f64
    }
    %160 = arith.cmpi eq, %112, %6 : i64
    %161 = arith.maximumf %118, %83 : f64
    %162 = arith.cmpf ole, %143, %161 : f64
    %163 = arith.cmpf olt, %145, %117 : f64
    %164 = arith.andi %163, %162 : i1
    %165 = arith.ori %160, %164 : i1
    %166 = wf.map %111, %115 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%167: f64, %168: f64):
      %169 = arith.select %165, %167, %168 : f64
      wf.yield %169 : f64
    }
    %170 = arith.select %165, %143, %116 : f64
    %171 = arith.select %165, %145, %117 : f64
    %172 = arith.select %160, %143, %118 : f64
    %173 = arith.divf %117, %88 : f64
    %174 = arith.cmpf olt, %145, %173 : f64
    %175 = arith.andi %165, %174 : i1
    %176 = arith.addi %119, %9 : i64
    %177 = arith.select %175, %6, %176 : i64
    %178 = math.isfinite %145 : f64
    %179 = arith.cmpi slt, %177, %87 : i64
    %180 = arith.andi %178, %179 : i1
    %181 = arith.cmpf ogt, %171, %83 : f64
    %182 = arith.andi %181, %180 : i1
    %183 = arith.cmpi slt, %113, %max_iterations : i64
    %184 = arith.andi %182, %183 : i1
    %185 = arith.select %160, %83, %89 : f64
    %186 = arith.mulf %90, %145 : f64
    %187 = arith.maximumf %114, %186 : f64
    %188 = arith.maximumf %185, %187 : f64
    %189 = arith.subi %max_iterations, %113 : i64
    %190 = arith.select %184, %189, %6 : i64
    %191 = arith.mulf %153, %76 : f64
    %192 = arith.divf %10, %191 : f64
    %193 = arith.mulf %153, %60 : f64
    %194 = arith.divf %10, %193 : f64
    %195 = tensor.splat %35[%4] : tensor<?xf64>
    %196 = wf.map %154, %157 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%197: f64, %198: f64):
      %199 = arith.mulf %197, %198 : f64
      wf.yield %199 : f64
    }
    %200 = wf.reduce add %196 : tensor<?xf64>
    %201 = arith.cmpi sgt, %190, %6 : i64
    %202, %203, %204, %205, %206, %207, %208, %209 = scf.while (%210 = %201, %211 = %190, %212 = %145, %213 = %96, %214 = %200, %215 = %154, %216 = %157, %217 = %195) : (i1, i64, f64, i1, f64, tensor<?xf64>, tensor<?xf64>, tensor<?xf64>) -> (i1, i64, f64, i1, f64, tensor<?xf64>, tensor<?xf64>, tensor<?xf64>) {
      scf.condition(%210) %210, %211, %212, %213, %214, %215, %216, %217 : i1, i64, f64, i1, f64, tensor<?xf64>, tensor<?xf64>, tensor<?xf64>
    } do {
    ^bb0(%210: i1, %211: i64, %212: f64, %213: i1, %214: f64, %215: tensor<?xf64>, %216: tensor<?xf64>, %217: tensor<?xf64>):
      %218 = wf.spmv %A, %216 : !matrix64, tensor<?xf64>
      %219 = wf.map %216, %218 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%220: f64, %221: f64):
        %222 = arith.mulf %220, %221 : f64
        wf.yield %222 : f64
      }
      %223 = wf.reduce add %219 : tensor<?xf64>
      %224 = arith.divf %214, %223 : f64
      %225 = math.isfinite %224 : f64
      %226 = arith.select %225, %224, %35 : f64
      %227 = wf.map %216 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%228: f64):
        %229 = arith.mulf %226, %228 : f64
        wf.yield %229 : f64
      }
      %230 = wf.map %227, %217 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%231: f64, %232: f64):
        %233 = arith.addf %231, %232 : f64
        wf.yield %233 : f64
      }
      %234 = arith.negf %226 : f64
      %235 = wf.map %218 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%236: f64):
        %237 = arith.mulf %234, %236 : f64
        wf.yield %237 : f64
      }
      %238 = wf.map %235, %215 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%239: f64, %240: f64):
        %241 = arith.addf %239, %240 : f64
        wf.yield %241 : f64
      }
      %242 = wf.map %17, %238 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%243: f64, %244: f64):
        %245 = arith.mulf %243, %244 : f64
        wf.yield %245 : f64
      }
      %246 = wf.map %238, %242 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%247: f64, %248: f64):
        %249 = arith.mulf %247, %248 : f64
        wf.yield %249 : f64
      }
      %250 = wf.reduce add %246 : tensor<?xf64>
      %251 = arith.divf %250, %214 : f64
      %252 = wf.map %216 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%253: f64):
        %254 = arith.mulf %251, %253 : f64
        wf.yield %254 : f64
      }
      %255 = wf.map %252, %242 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%256: f64, %257: f64):
        %258 = arith.addf %256, %257 : f64
        wf.yield %258 : f64
      }
      %259 = arith.cmpf olt, %212, %93 : f64
      %260 = arith.select %259, %94, %95 : f64
      %261 = arith.cmpf une, %226, %35 : f64
      %262 = wf.map %238 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%263: f64):
        %264 = arith.mulf %263, %263 : f64
        wf.yield %264 : f64
      }
      %265 = wf.reduce add %262 : tensor<?xf64>
      %266 = math.sqrt %265 : f64
      %267 = arith.mulf %194, %266 : f64
      %268 = wf.map %242 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%269: f64):
        %270 = arith.mulf %269, %269 : f64
        wf.yield %270 : f64
      }
      %271 = wf.reduce add %268 : tensor<?xf64>
      %272 = math.sqrt %271 : f64
      %273 = arith.mulf %192, %272 : f64
      %274 = arith.maximumf %267, %273 : f64
      %275 = arith.extui %261 : i1 to i64
      %276 = arith.subi %211, %275 : i64
      %277 = arith.cmpf olt, %274, %212 : f64
      %278 = arith.select %277, %274, %212 : f64
      %279 = arith.mulf %260, %278 : f64
      %280 = arith.cmpf ole, %274, %279 : f64
      %281 = arith.andi %261, %280 : i1
      %282 = arith.cmpf ogt, %274, %188 : f64
      %283 = arith.andi %281, %282 : i1
      %284 = arith.cmpi sgt, %276, %6 : i64
      %285 = arith.andi %283, %284 : i1
      %286 = arith.xori %280, %0 : i1
      scf.yield %285, %276, %278, %286, %250, %238, %255, %230 : i1, i64, f64, i1, f64, tensor<?xf64>, tensor<?xf64>, tensor<?xf64>
    }
    %287 = arith.divf %10, %153 : f64
    %288 = wf.map %209 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%289: f64):
      %290 = arith.mulf %289, %287 : f64
      wf.yield %290 : f64
    }
    %291 = wf.map %288 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%292: f64):
      %293 = arith.mulf %292, %97 : f64
      wf.yield %293 : f64
    }
    %294 = wf.map %111, %291 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%295: f64, %296: f64):
      %297 = arith.addf %295, %296 : f64
      wf.yield %297 : f64
    }
    %298 = wf.map %294 : tensor<?xf64> -> tensor<?xi1> {
    ^bb0(%299: f64):
      %300 = math.isfinite %299 : f64
      wf.yield %300 : i1
    }
    %301 = wf.map %298, %294, %111 : tensor<?xi1>, tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%302: i1, %303: f64, %304: f64):
      %305 = arith.select %302, %303, %304 : f64
      wf.yield %305 : f64
    }
    %306 = wf.map %111, %301 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%307: f64, %308: f64):
      %309 = arith.select %205, %307, %308 : f64
      wf.yield %309 : f64
    }
    %310 = arith.divf %145, %99 : f64
    %311 = arith.cmpf olt, %204, %310 : f64
    %312 = arith.andi %205, %311 : i1
    %313 = arith.mulf %88, %204 : f64
    %314 = arith.select %312, %313, %35 : f64
    %315 = arith.subi %190, %203 : i64
    %316 = arith.addi %112, %9 : i64
    %317 = arith.addi %113, %315 : i64
    scf.yield %184, %306, %316, %317, %314, %166, %170, %171, %172, %177 : i1, tensor<?xf64>, i64, i64, f64, tensor<?xf64>, f64, f64, f64, i64
  }
  return %105, %103, %106 : tensor<?xf64>, i64, f64
}

func.func @bicgstab_f64(%A: !matrix64, %b: tensor<?xf64>, %x0: tensor<?xf64>, %rtol: f64, %max_iterations: i64) -> (tensor<?xf64> {wf.may_alias = [2]}, i64, f64) {
  %0 = arith.constant true
  %1 = wf.dim %A, 0 : !matrix64
  %2 = wf.dim %A, 1 : !matrix64
  %3 = arith.constant 0 : index
  %4 = tensor.dim %b, %3 : tensor<?xf64>
  %5 = tensor.dim %x0, %3 : tensor<?xf64>
  %6 = arith.index_cast %4 : index to i64
  %7 = arith.index_cast %1 : index to i64
  %8 = arith.index_cast %2 : index to i64
  %9 = arith.cmpi ne, %7, %6 : i64
  %10 = arith.cmpi ne, %8, %6 : i64
  %11 = arith.ori %9, %10 : i1
  %12 = arith.xori %11, %0 : i1
  cf.assert %12, "A must be square, with a row for each element of b"
  %13 = arith.index_cast %5 : index to i64
  %14 = arith.cmpi ne, %13, %6 : i64
  %15 = arith.xori %14, %0 : i1
  cf.assert %15, "x0 and b differ in length"
  %16 = wf.map %b : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%17: f64):
    %18 = math.absf %17 : f64
    wf.yield %18 : f64
  }
  %19 = wf.reduce max %16 : tensor<?xf64>
  %20 = arith.constant 0 : i64
  %21 = arith.constant 0.0 : f64
  %22 = arith.maximumf %21, %19 : f64
  %23 = math.sqrt %22 : f64
  %24 = arith.constant 2.2250738585072014e-308 : f64
  %25 = arith.maximumf %23, %24 : f64
  %26 = arith.bitcast %25 : f64 to i64
  %27 = arith.constant 9218868437227405312 : i64
  %28 = arith.andi %26, %27 : i64
  %29 = arith.bitcast %28 : i64 to f64
  %30 = arith.constant 1 : i64
  %31 = arith.constant 1.0 : f64
  %32 = arith.divf %31, %29 : f64
  %33 = arith.maximumf %22, %24 : f64
  %34 = arith.bitcast %33 : f64 to i64
  %35 = arith.andi %34, %27 : i64
  %36 = arith.bitcast %35 : i64 to f64
  %37 = arith.divf %31, %36 : f64
  %38 = wf.map %b : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%39: f64):
    %40 = arith.mulf %37, %39 : f64
    wf.yield %40 : f64
  }
  %41 = wf.map %38 : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%42: f64):
    %43 = arith.mulf %42, %42 : f64
    wf.yield %43 : f64
  }
  %44 = wf.reduce add %41 : tensor<?xf64>
  %45 = math.sqrt %44 : f64
  %46 = arith.divf %32, %37 : f64
  %47 = arith.mulf %45, %46 : f64
  %48 = arith.maximumf %47, %24 : f64
  %49 = arith.cmpf oeq, %22, %21 : f64
  %50 = wf.map %x0 : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%51: f64):
    %52 = arith.select %49, %21, %51 : f64
    wf.yield %52 : f64
  }
  %53 = arith.mulf %32, %21 : f64
  %54 = arith.divf %53, %48 : f64
  %55 = arith.maximumf %rtol, %54 : f64
  %56 = arith.cmpi eq, %2, %5 : index
  cf.assert %56, "shapes (?, ?) and (?,) are not aligned"
  %57 = arith.cmpi eq, %1, %4 : index
  cf.assert %57, "operands could not be broadcast together with shapes (?,) (?,)"
  %58 = arith.constant 0x7FF0000000000000 : f64
  %59 = arith.constant 4 : i64
  %60 = arith.constant 2.0 : f64
  %61 = arith.divf %55, %60 : f64
  %62 = arith.constant 1.7763568394002505e-15 : f64
  %63 = arith.constant 2685821657736338717 : i64
  %64 = arith.constant 32 : i64
  %65 = arith.constant 1.0842021724855044e-19 : f64
  %66 = arith.cmpi eq, %2, %4 : index
  cf.assert %66, "shapes (?, ?) and (?,) are not aligned"
  %67 = arith.cmpi eq, %1, %2 : index
  cf.assert %67, "shapes (?, ?) and (?,) are not aligned"
  %68 = arith.constant 4503599627370496.0 : f64
  %69 = arith.constant false
  %70 = arith.divf %31, %32 : f64
  %71 = arith.cmpi eq, %4, %5 : index
  cf.assert %71, "operands could not be broadcast together with shapes (?,) (?,)"
  %72 = arith.constant 4.0 : f64
  %73 = arith.constant 40 : i64
  %74, %75, %76, %77, %78, %79, %80, %81, %82, %83 = scf.while (%84 = %0, %85 = %50, %86 = %20, %87 = %20, %88 = %21, %89 = %50, %90 = %58, %91 = %58, %92 = %58, %93 = %20) : (i1, tensor<?xf64>, i64, i64, f64, tensor<?xf64>, f64, f64, f64, i64) -> (i1, tensor<?xf64>, i64, i64, f64, tensor<?xf64>, f64, f64, f64, i64) {
    scf.condition(%84) %84, %85, %86, %87, %88, %89, %90, %91, %92, %93 : i1, tensor<?xf64>, i64, i64, f64, tensor<?xf64>, f64, f64, f64, i64
  } do {
  ^bb0(%84: i1, %85: tensor<?xf64>, %86: i64, %87: i64, %88: f64, %89: tensor<?xf64>, %90: f64, %91: f64, %92: f64, %93: i64):
    %94 = wf.map %b : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%95: f64):
      %96 = arith.mulf %32, %95 : f64
      wf.yield %96 : f64
    }
    %97 = wf.map %85 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%98: f64):
      %99 = arith.mulf %32, %98 : f64
      wf.yield %99 : f64
    }
    %100 = wf.spmv %A, %97 : !matrix64, tensor<?xf64>
    %101 = wf.map %94, %100 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%102: f64, %103: f64):
      %104 = arith.subf %102, %103 : f64
      wf.yield %104 : f64
    }
    %105 = wf.map %101 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%106: f64):
      %107 = math.absf %106 : f64
      wf.yield %107 : f64
    }
    %108 = wf.nrm2 %105 : tensor<?xf64>
    %109 = wf.map %101 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%110: f64):
      %111 = math.absf %110 : f64
      wf.yield %111 : f64
    }
    %112 = wf.nrm2 %109 : tensor<?xf64>
    %113 = arith.divf %108, %48 : f64
    %114 = math.sqrt %108 : f64
    %115 = math.sqrt %112 : f64
    %116 = arith.mulf %114, %115 : f64
    %117 = arith.maximumf %116, %24 : f64
    %118 = arith.bitcast %117 : f64 to i64
    %119 = arith.andi %118, %27 : i64
    %120 = arith.bitcast %119 : i64 to f64
    %121 = arith.divf %31, %120 : f64
    %122 = wf.map %101 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%123: f64):
      %124 = arith.mulf %121, %123 : f64
      wf.yield %124 : f64
    }
    %125 = arith.cmpi eq, %86, %20 : i64
    %126 = arith.maximumf %92, %55 : f64
    %127 = arith.cmpf ole, %113, %126 : f64
    %128 = arith.cmpf olt, %113, %91 : f64
    %129 = arith.andi %128, %127 : i1
    %130 = arith.ori %125, %129 : i1
    %131 = wf.map %85, %89 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%132: f64, %133: f64):
      %134 = arith.select %130, %132, %133 : f64
      wf.yield %134 : f64
    }
    %135 = arith.select %130, %113, %90 : f64
    %136 = arith.select %130, %113, %91 : f64
    %137 = arith.select %125, %113, %92 : f64
    %138 = arith.divf %91, %60 : f64
    %139 = arith.cmpf olt, %113, %138 : f64
    %140 = arith.andi %130, %139 : i1
    %141 = arith.addi %93, %30 : i64
    %142 = arith.select %140, %20, %141 : i64
    %143 = math.isfinite %113 : f64
    %144 = arith.cmpi slt, %142, %59 : i64
    %145 = arith.andi %143, %144 : i1
    %146 = arith.cmpf ogt, %136, %55 : f64
    %147 = arith.andi %146, %145 : i1
    %148 = arith.cmpi slt, %87, %max_iterations : i64
    %149 = arith.andi %147, %148 : i1
    %150 = arith.select %125, %55, %61 : f64
    %151 = arith.mulf %62, %113 : f64
    %152 = arith.maximumf %88, %151 : f64
    %153 = arith.maximumf %150, %152 : f64
    %154 = arith.subi %max_iterations, %87 : i64
    %155 = arith.select %149, %154, %20 : i64
    %156 = arith.mulf %121, %48 : f64
    %157 = arith.divf %31, %156 : f64
    %158 = tensor.generate %4 {
    ^bb0(%159: index):
      %160 = arith.index_cast %159 : index to i64
      tensor.yield %160 : i64
    } : tensor<?xi64>
    %161 = wf.map %158 : tensor<?xi64> -> tensor<?xi64> {
    ^bb0(%162: i64):
      %163 = arith.muli %162, %30 : i64
      wf.yield %163 : i64
    }
    %164 = wf.map %161 : tensor<?xi64> -> tensor<?xi64> {
    ^bb0(%165: i64):
      %166 = arith.addi %165, %20 : i64
      wf.yield %166 : i64
    }
    %167 = arith.shli %86, %73 : i64
    %168 = wf.map %164 : tensor<?xi64> -> tensor<?xi64> {
    ^bb0(%169: i64):
      %170 = arith.addi %169, %167 : i64
      wf.yield %170 : i64
    }
    %171 = wf.map %168 : tensor<?xi64> -> tensor<?xi64> {
    ^bb0(%172: i64):
      %173 = arith.muli %172, %63 : i64
      wf.yield %173 : i64
    }
    %174 = wf.map %171 : tensor<?xi64> -> tensor<?xi64> {
    ^bb0(%175: i64):
      %176 = arith.shrsi %175, %64 : i64
      wf.yield %176 : i64
    }
    %177 = wf.map %171, %174 : tensor<?xi64>, tensor<?xi64> -> tensor<?xi64> {
    ^bb0(%178: i64, %179: i64):
      %180 = arith.xori %178, %179 : i64
      wf.yield %180 : i64
    }
    %181 = wf.map %177 : tensor<?xi64> -> tensor<?xi64> {
    ^bb0(%182: i64):
      %183 = arith.muli %182, %63 : i64
      wf.yield %183 : i64
    }
    %184 = wf.map %181 : tensor<?xi64> -> tensor<?xf64> {
    ^bb0(%185: i64):
      %186 = arith.sitofp %185 : i64 to f64
      %187 = arith.mulf %186, %65 : f64
      wf.yield %187 : f64
    }
    %188 = wf.map %122, %184 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%189: f64, %190: f64):
      %191 = arith.select %125, %189, %190 : f64
      wf.yield %191 : f64
    }
    %192 = tensor.splat %21[%4] : tensor<?xf64>
    %193 = wf.map %188, %122 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%194: f64, %195: f64):
      %196 = arith.mulf %194, %195 : f64
      wf.yield %196 : f64
    }
    %197 = wf.reduce add %193 : tensor<?xf64>
    %198 = arith.cmpi sgt, %155, %20 : i64
    %199, %200, %201, %202, %203, %204, %205, %206 = scf.while (%207 = %198, %208 = %155, %209 = %113, %210 = %69, %211 = %197, %212 = %122, %213 = %122, %214 = %192) : (i1, i64, f64, i1, f64, tensor<?xf64>, tensor<?xf64>, tensor<?xf64>) -> (i1, i64, f64, i1, f64, tensor<?xf64>, tensor<?xf64>, tensor<?xf64>) {
      scf.condition(%207) %207, %208, %209, %210, %211, %212, %213, %214 : i1, i64, f64, i1, f64, tensor<?xf64>, tensor<?xf64>, tensor<?xf64>
    } do {
    ^bb0(%207: i1, %208: i64, %209: f64, %210: i1, %211: f64, %212: tensor<?xf64>, %213: tensor<?xf64>, %214: tensor<?xf64>):
      %215 = wf.spmv %A, %213 : !matrix64, tensor<?xf64>
      %216 = wf.map %188, %215 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%217: f64, %218: f64):
        %219 = arith.mulf %217, %218 : f64
        wf.yield %219 : f64
      }
      %220 = wf.reduce add %216 : tensor<?xf64>
      %221 = arith.divf %211, %220 : f64
      %222 = math.isfinite %221 : f64
      %223 = arith.select %222, %221, %21 : f64
      %224 = arith.negf %223 : f64
      %225 = wf.map %215 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%226: f64):
        %227 = arith.mulf %224, %226 : f64
        wf.yield %227 : f64
      }
      %228 = wf.map %225, %212 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%229: f64, %230: f64):
        %231 = arith.addf %229, %230 : f64
        wf.yield %231 : f64
      }
      %232 = wf.spmv %A, %228 : !matrix64, tensor<?xf64>
      %233 = wf.map %232 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%234: f64):
        %235 = arith.mulf %223, %234 : f64
        wf.yield %235 : f64
      }
      %236 = wf.map %233, %228 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%237: f64, %238: f64):
        %239 = arith.mulf %237, %238 : f64
        wf.yield %239 : f64
      }
      %240 = wf.reduce add %236 : tensor<?xf64>
      %241 = wf.map %233 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%242: f64):
        %243 = arith.mulf %242, %242 : f64
        wf.yield %243 : f64
      }
      %244 = wf.reduce add %241 : tensor<?xf64>
      %245 = arith.divf %240, %244 : f64
      %246 = math.isfinite %245 : f64
      %247 = arith.select %246, %245, %21 : f64
      %248 = arith.cmpf oeq, %247, %21 : f64
      %249 = arith.select %248, %31, %247 : f64
      %250 = arith.mulf %249, %223 : f64
      %251 = wf.map %213 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%252: f64):
        %253 = arith.mulf %223, %252 : f64
        wf.yield %253 : f64
      }
      %254 = wf.map %251, %214 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%255: f64, %256: f64):
        %257 = arith.addf %255, %256 : f64
        wf.yield %257 : f64
      }
      %258 = wf.map %228 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%259: f64):
        %260 = arith.mulf %250, %259 : f64
        wf.yield %260 : f64
      }
      %261 = wf.map %258, %254 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%262: f64, %263: f64):
        %264 = arith.addf %262, %263 : f64
        wf.yield %264 : f64
      }
      %265 = arith.negf %250 : f64
      %266 = wf.map %232 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%267: f64):
        %268 = arith.mulf %265, %267 : f64
        wf.yield %268 : f64
      }
      %269 = wf.map %266, %228 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%270: f64, %271: f64):
        %272 = arith.addf %270, %271 : f64
        wf.yield %272 : f64
      }
      %273 = wf.map %188, %269 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%274: f64, %275: f64):
        %276 = arith.mulf %274, %275 : f64
        wf.yield %276 : f64
      }
      %277 = wf.reduce add %273 : tensor<?xf64>
      %278 = arith.divf %277, %211 : f64
      %279 = arith.divf %278, %249 : f64
      %280 = wf.map %215 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%281: f64):
        %282 = arith.mulf %265, %281 : f64
        wf.yield %282 : f64
      }
      %283 = wf.map %280, %213 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%284: f64, %285: f64):
        %286 = arith.addf %284, %285 : f64
        wf.yield %286 : f64
      }
      %287 = wf.map %283 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%288: f64):
        %289 = arith.mulf %279, %288 : f64
        wf.yield %289 : f64
      }
      %290 = wf.map %287, %269 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%291: f64, %292: f64):
        %293 = arith.addf %291, %292 : f64
        wf.yield %293 : f64
      }
      %294 = arith.cmpf une, %223, %21 : f64
      %295 = wf.map %269 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%296: f64):
        %297 = arith.mulf %296, %296 : f64
        wf.yield %297 : f64
      }
      %298 = wf.reduce add %295 : tensor<?xf64>
      %299 = math.sqrt %298 : f64
      %300 = arith.mulf %157, %299 : f64
      %301 = arith.extui %294 : i1 to i64
      %302 = arith.subi %208, %301 : i64
      %303 = arith.cmpf olt, %300, %209 : f64
      %304 = arith.select %303, %300, %209 : f64
      %305 = arith.mulf %68, %304 : f64
      %306 = arith.cmpf ole, %300, %305 : f64
      %307 = arith.andi %294, %306 : i1
      %308 = arith.cmpf ogt, %300, %153 : f64
      %309 = arith.andi %307, %308 : i1
      %310 = arith.cmpi sgt, %302, %20 : i64
      %311 = arith.andi %309, %310 : i1
      %312 = arith.xori %306, %0 : i1
      scf.yield %311, %302, %304, %312, %277, %269, %290, %261 : i1, i64, f64, i1, f64, tensor<?xf64>, tensor<?xf64>, tensor<?xf64>
    }
    %313 = arith.divf %31, %121 : f64
    %314 = wf.map %206 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%315: f64):
      %316 = arith.mulf %315, %313 : f64
      wf.yield %316 : f64
    }
    %317 = wf.map %314 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%318: f64):
      %319 = arith.mulf %318, %70 : f64
      wf.yield %319 : f64
    }
    %320 = wf.map %85, %317 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%321: f64, %322: f64):
      %323 = arith.addf %321, %322 : f64
      wf.yield %323 : f64
    }
    %324 = wf.map %320 : tensor<?xf64> -> tensor<?xi1> {
    ^bb0(%325: f64):
      %326 = math.isfinite %325 : f64
      wf.yield %326 : i1
    }
    %327 = wf.map %324, %320, %85 : tensor<?xi1>, tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%328: i1, %329: f64, %330: f64):
      %331 = arith.select %328, %329, %330 : f64
      wf.yield %331 : f64
    }
    %332 = wf.map %85, %327 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%333: f64, %334: f64):
      %335 = arith.select %202, %333, %334 : f64
      wf.yield %335 : f64
    }
    %336 = arith.divf %113, %72 : f64
    %337 = arith.cmpf olt, %201, %336 : f64
    %338 = arith.andi %202, %337 : i1
    %339 = arith.mulf %60, %201 : f64
    %340 = arith.select %338, %339, %21 : f64
    %341 = arith.subi %155, %200 : i64
    %342 = arith.addi %86, %30 : i64
    %343 = arith.addi %87, %341 : i64
    scf.yield %149, %332, %342, %343, %340, %131, %135, %136, %137, %142 : i1, tensor<?xf64>, i64, i64, f64, tensor<?xf64>, f64, f64, f64, i64
  }
  return %79, %77, %80 : tensor<?xf64>, i64, f64
}

func.func @cg_f32(%A: !matrix32, %b: tensor<?xf32>, %x0: tensor<?xf32>, %rtol: f32, %max_iterations: i64) -> (tensor<?xf32> {wf.may_alias = [2]}, i64, f32) {
  %0 = arith.constant true
  %1 = wf.dim %A, 0 : !matrix32
  %2 = wf.dim %A, 1 : !matrix32
  %3 = arith.constant 0 : index
  %4 = tensor.dim %b, %3 : tensor<?xf32>
  %5 = tensor.dim %x0, %3 : tensor<?xf32>
  %6 = arith.index_cast %4 : index to i64
  %7 = arith.index_cast %1 : index to i64
  %8 = arith.index_cast %2 : index to i64
  %9 = arith.cmpi ne, %7, %6 : i64
  %10 = arith.cmpi ne, %8, %6 : i64
  %11 = arith.ori %9, %10 : i1
  %12 = arith.xori %11, %0 : i1
  cf.assert %12, "A must be square, with a row for each element of b"
  %13 = arith.index_cast %5 : index to i64
  %14 = arith.cmpi ne, %13, %6 : i64
  %15 = arith.xori %14, %0 : i1
  cf.assert %15, "x0 and b differ in length"
  %16 = wf.map %b : tensor<?xf32> -> tensor<?xf32> {
  ^bb0(%17: f32):
    %18 = math.absf %17 : f32
    wf.yield %18 : f32
  }
  %19 = wf.reduce max %16 : tensor<?xf32>
  %20 = arith.constant 0 : i64
  %21 = arith.constant 0.0 : f32
  %22 = arith.maximumf %21, %19 : f32
  %23 = arith.extf %22 : f32 to f64
  %24 = math.sqrt %23 : f64
  %25 = arith.constant 2.2250738585072014e-308 : f64
  %26 = arith.maximumf %24, %25 : f64
  %27 = arith.bitcast %26 : f64 to i64
  %28 = arith.constant 9218868437227405312 : i64
  %29 = arith.andi %27, %28 : i64
  %30 = arith.bitcast %29 : i64 to f64
  %31 = arith.constant 1 : i64
  %32 = arith.constant 1.0 : f64
  %33 = arith.divf %32, %30 : f64
  %34 = arith.maximumf %23, %25 : f64
  %35 = arith.bitcast %34 : f64 to i64
  %36 = arith.andi %35, %28 : i64
  %37 = arith.bitcast %36 : i64 to f64
  %38 = arith.divf %32, %37 : f64
  %39 = wf.map %b : tensor<?xf32> -> tensor<?xf64> {
  ^bb0(%40: f32):
    %41 = arith.extf %40 : f32 to f64
    wf.yield %41 : f64
  }
  %42 = wf.map %39 : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%43: f64):
    %44 = arith.mulf %38, %43 : f64
    wf.yield %44 : f64
  }
  %45 = wf.map %42 : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%46: f64):
    %47 = arith.mulf %46, %46 : f64
    wf.yield %47 : f64
  }
  %48 = wf.reduce add %45 : tensor<?xf64>
  %49 = math.sqrt %48 : f64
  %50 = arith.divf %33, %38 : f64
  %51 = arith.mulf %49, %50 : f64
  %52 = arith.maximumf %51, %25 : f64
  %53 = arith.constant 0.0 : f64
  %54 = arith.cmpf oeq, %23, %53 : f64
  %55 = wf.map %x0 : tensor<?xf32> -> tensor<?xf32> {
  ^bb0(%56: f32):
    %57 = arith.select %54, %21, %56 : f32
    wf.yield %57 : f32
  }
  %58 = arith.mulf %33, %53 : f64
  %59 = arith.divf %58, %52 : f64
  %60 = arith.extf %rtol : f32 to f64
  %61 = arith.maximumf %60, %59 : f64
  %62 = arith.cmpi eq, %2, %5 : index
  cf.assert %62, "shapes (?, ?) and (?,) are not aligned"
  %63 = arith.cmpi eq, %1, %4 : index
  cf.assert %63, "operands could not be broadcast together with shapes (?,) (?,)"
  %64 = arith.constant 0x7FF0000000000000 : f64
  %65 = arith.constant 4 : i64
  %66 = arith.constant 2.0 : f64
  %67 = arith.divf %61, %66 : f64
  %68 = arith.constant 9.5367431640625e-07 : f64
  %69 = arith.cmpi eq, %2, %4 : index
  cf.assert %69, "shapes (?, ?) and (?,) are not aligned"
  %70 = arith.constant 0.01 : f64
  %71 = arith.constant 2896.309375740099 : f64
  %72 = arith.constant 8388608.0 : f64
  %73 = arith.constant false
  %74 = arith.divf %32, %33 : f64
  %75 = arith.cmpi eq, %4, %5 : index
  cf.assert %75, "operands could not be broadcast together with shapes (?,) (?,)"
  %76 = arith.constant 4.0 : f64
  %77, %78, %79, %80, %81, %82, %83, %84, %85, %86 = scf.while (%87 = %0, %88 = %55, %89 = %20, %90 = %20, %91 = %53, %92 = %55, %93 = %64, %94 = %64, %95 = %64, %96 = %20) : (i1, tensor<?xf32>, i64, i64, f64, tensor<?xf32>, f64, f64, f64, i64) -> (i1, tensor<?xf32>, i64, i64, f64, tensor<?xf32>, f64, f64, f64, i64) {
    scf.condition(%87) %87, %88, %89, %90, %91, %92, %93, %94, %95, %96 : i1, tensor<?xf32>, i64, i64, f64, tensor<?xf32>, f64, f64, f64, i64
  } do {
  ^bb0(%87: i1, %88: tensor<?xf32>, %89: i64, %90: i64, %91: f64, %92: tensor<?xf32>, %93: f64, %94: f64, %95: f64, %96: i64):
    %97 = wf.map %b : tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%98: f32):
      %99 = arith.extf %98 : f32 to f64
      wf.yield %99 : f64
    }
    %100 = wf.map %97 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%101: f64):
      %102 = arith.mulf %33, %101 : f64
      wf.yield %102 : f64
    }
    %103 = wf.map %88 : tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%104: f32):
      %105 = arith.extf %104 : f32 to f64
      wf.yield %105 : f64
    }
    %106 = wf.map %103 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%107: f64):
      %108 = arith.mulf %33, %107 : f64
      wf.yield %108 : f64
    }
    %109 = wf.spmv %A, %106 : !matrix32, tensor<?xf64>
    %110 = wf.map %100, %109 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%111: f64, %112: f64):
      %113 = arith.subf %111, %112 : f64
      wf.yield %113 : f64
    }
    %114 = wf.map %110 : tensor<?xf64> -> tensor<?xf32> {
    ^bb0(%115: f64):
      %116 = arith.truncf %115 : f64 to f32
      wf.yield %116 : f32
    }
    %117 = wf.map %110 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%118: f64):
      %119 = math.absf %118 : f64
      wf.yield %119 : f64
    }
    %120 = wf.nrm2 %117 : tensor<?xf64>
    %121 = wf.map %114 : tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%122: f32):
      %123 = math.absf %122 : f32
      wf.yield %123 : f32
    }
    %124 = wf.nrm2 %121 : tensor<?xf32>
    %125 = arith.extf %124 : f32 to f64
    %126 = arith.divf %120, %52 : f64
    %127 = math.sqrt %120 : f64
    %128 = math.sqrt %125 : f64
    %129 = arith.mulf %127, %128 : f64
    %130 = arith.maximumf %129, %25 : f64
    %131 = arith.bitcast %130 : f64 to i64
    %132 = arith.andi %131, %28 : i64
    %133 = arith.bitcast %132 : i64 to f64
    %134 = arith.divf %32, %133 : f64
    %135 = arith.truncf %134 : f64 to f32
    %136 = wf.map %114 : tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%137: f32):
      %138 = arith.mulf %135, %137 : f32
      wf.yield %138 : f32
    }
    %139 = wf.map %114 : tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%140: f32):
      %141 = arith.mulf %135, %140 : f32
      wf.yield %141 : f32
    }
    %142 = arith.cmpi eq, %89, %20 : i64
    %143 = arith.maximumf %95, %61 : f64
    %144 = arith.cmpf ole, %126, %143 : f64
    %145 = arith.cmpf olt, %126, %94 : f64
    %146 = arith.andi %145, %144 : i1
    %147 = arith.ori %142, %146 : i1
    %148 = wf.map %88, %92 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%149: f32, %150: f32):
      %151 = arith.select %147, %149, %150 : f32
      wf.yield %151 : f32
    }
    %152 = arith.select %147, %126, %93 : f64
    %153 = arith.select %147, %126, %94 : f64
    %154 = arith.select %142, %126, %95 : f64
    %155 = arith.divf %94, %66 : f64
    %156 = arith.cmpf olt, %126, %155 : f64
    %157 = arith.andi %147, %156 : i1
    %158 = arith.addi %96, %31 : i64
    %159 = arith.select %157, %20, %158 : i64
    %160 = math.isfinite %126 : f64
    %161 = arith.cmpi slt, %159, %65 : i64
    %162 = arith.andi %160, %161 : i1
    %163 = arith.cmpf ogt, %153, %61 : f64
    %164 = arith.andi %163, %162 : i1
    %165 = arith.cmpi slt, %90, %max_iterations : i64
    %166 = arith.andi %164, %165 : i1
    %167 = arith.select %142, %61, %67 : f64
    %168 = arith.mulf %68, %126 : f64
    %169 = arith.maximumf %91, %168 : f64
    %170 = arith.maximumf %167, %169 : f64
    %171 = arith.subi %max_iterations, %90 : i64
    %172 = arith.select %166, %171, %20 : i64
    %173 = arith.mulf %134, %52 : f64
    %174 = arith.divf %32, %173 : f64
    %175 = tensor.splat %21[%4] : tensor<?xf32>
    %176 = wf.map %136, %139 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%177: f32, %178: f32):
      %179 = arith.extf %177 : f32 to f64
      %180 = arith.extf %178 : f32 to f64
      %181 = arith.mulf %179, %180 : f64
      wf.yield %181 : f64
    }
    %182 = wf.reduce add %176 : tensor<?xf64>
    %183 = arith.cmpi sgt, %172, %20 : i64
    %184, %185, %186, %187, %188, %189, %190, %191 = scf.while (%192 = %183, %193 = %172, %194 = %126, %195 = %73, %196 = %182, %197 = %136, %198 = %139, %199 = %175) : (i1, i64, f64, i1, f64, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>) -> (i1, i64, f64, i1, f64, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>) {
      scf.condition(%192) %192, %193, %194, %195, %196, %197, %198, %199 : i1, i64, f64, i1, f64, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>
    } do {
    ^bb0(%192: i1, %193: i64, %194: f64, %195: i1, %196: f64, %197: tensor<?xf32>, %198: tensor<?xf32>, %199: tensor<?xf32>):
      %200 = wf.spmv %A, %198 : !matrix32, tensor<?xf32>
      %201 = wf.map %198, %200 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf64> {
      ^bb0(%202: f32, %203: f32):
        %204 = arith.extf %202 : f32 to f64
        %205 = arith.extf %203 : f32 to f64
        %206 = arith.mulf %204, %205 : f64
        wf.yield %206 : f64
      }
      %207 = wf.reduce add %201 : tensor<?xf64>
      %208 = arith.divf %196, %207 : f64
      %209 = math.isfinite %208 : f64
      %210 = arith.select %209, %208, %53 : f64
      %211 = arith.truncf %210 : f64 to f32
      %212 = wf.map %198 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%213: f32):
        %214 = arith.mulf %211, %213 : f32
        wf.yield %214 : f32
      }
      %215 = wf.map %212, %199 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%216: f32, %217: f32):
        %218 = arith.addf %216, %217 : f32
        wf.yield %218 : f32
      }
      %219 = arith.negf %210 : f64
      %220 = arith.truncf %219 : f64 to f32
      %221 = wf.map %200 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%222: f32):
        %223 = arith.mulf %220, %222 : f32
        wf.yield %223 : f32
      }
      %224 = wf.map %221, %197 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%225: f32, %226: f32):
        %227 = arith.addf %225, %226 : f32
        wf.yield %227 : f32
      }
      %228 = wf.map %224 : tensor<?xf32> -> tensor<?xf64> {
      ^bb0(%229: f32):
        %230 = arith.extf %229 : f32 to f64
        %231 = arith.mulf %230, %230 : f64
        wf.yield %231 : f64
      }
      %232 = wf.reduce add %228 : tensor<?xf64>
      %233 = arith.divf %232, %196 : f64
      %234 = arith.truncf %233 : f64 to f32
      %235 = wf.map %198 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%236: f32):
        %237 = arith.mulf %234, %236 : f32
        wf.yield %237 : f32
      }
      %238 = wf.map %235, %224 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%239: f32, %240: f32):
        %241 = arith.addf %239, %240 : f32
        wf.yield %241 : f32
      }
      %242 = arith.cmpf olt, %194, %70 : f64
      %243 = arith.select %242, %71, %72 : f64
      %244 = arith.cmpf une, %210, %53 : f64
      %245 = wf.map %224 : tensor<?xf32> -> tensor<?xf64> {
      ^bb0(%246: f32):
        %247 = arith.extf %246 : f32 to f64
        %248 = arith.mulf %247, %247 : f64
        wf.yield %248 : f64
      }
      %249 = wf.reduce add %245 : tensor<?xf64>
      %250 = math.sqrt %249 : f64
      %251 = arith.mulf %174, %250 : f64
      %252 = arith.extui %244 : i1 to i64
      %253 = arith.subi %193, %252 : i64
      %254 = arith.cmpf olt, %251, %194 : f64
      %255 = arith.select %254, %251, %194 : f64
      %256 = arith.mulf %243, %255 : f64
      %257 = arith.cmpf ole, %251, %256 : f64
      %258 = arith.andi %244, %257 : i1
      %259 = arith.cmpf ogt, %251, %170 : f64
      %260 = arith.andi %258, %259 : i1
      %261 = arith.cmpi sgt, %253, %20 : i64
      %262 = arith.andi %260, %261 : i1
      %263 = arith.xori %257, %0 : i1
      scf.yield %262, %253, %255, %263, %232, %224, %238, %215 : i1, i64, f64, i1, f64, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>
    }
    %264 = wf.map %191 : tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%265: f32):
      %266 = arith.extf %265 : f32 to f64
      wf.yield %266 : f64
    }
    %267 = arith.divf %32, %134 : f64
    %268 = wf.map %264 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%269: f64):
      %270 = arith.mulf %269, %267 : f64
      wf.yield %270 : f64
    }
    %271 = wf.map %268 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%272: f64):
      %273 = arith.mulf %272, %74 : f64
      wf.yield %273 : f64
    }
    %274 = wf.map %88 : tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%275: f32):
      %276 = arith.extf %275 : f32 to f64
      wf.yield %276 : f64
    }
    %277 = wf.map %274, %271 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%278: f64, %279: f64):
      %280 = arith.addf %278, %279 : f64
      wf.yield %280 : f64
    }
    %281 = wf.map %277 : tensor<?xf64> -> tensor<?xf32> {
    ^bb0(%282: f64):
      %283 = arith.truncf %282 : f64 to f32
      wf.yield %283 : f32
    }
    %284 = wf.map %281 : tensor<?xf32> -> tensor<?xi1> {
    ^bb0(%285: f32):
      %286 = math.isfinite %285 : f32
      wf.yield %286 : i1
    }
    %287 = wf.map %284, %281, %88 : tensor<?xi1>, tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%288: i1, %289: f32, %290: f32):
      %291 = arith.select %288, %289, %290 : f32
      wf.yield %291 : f32
    }
    %292 = wf.map %88, %287 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%293: f32, %294: f32):
      %295 = arith.select %187, %293, %294 : f32
      wf.yield %295 : f32
    }
    %296 = arith.divf %126, %76 : f64
    %297 = arith.cmpf olt, %186, %296 : f64
    %298 = arith.andi %187, %297 : i1
    %299 = arith.mulf %66, %186 : f64
    %300 = arith.select %298, %299, %53 : f64
    %301 = arith.subi %172, %185 : i64
    %302 = arith.addi %89, %31 : i64
    %303 = arith.addi %90, %301 : i64
    scf.yield %166, %292, %302, %303, %300, %148, %152, %153, %154, %159 : i1, tensor<?xf32>, i64, i64, f64, tensor<?xf32>, f64, f64, f64, i64
  }
  %304 = arith.truncf %83 : f64 to f32
  return %82, %80, %304 : tensor<?xf32>, i64, f32
}

func.func @pcg_f32(%A: !matrix32, %b: tensor<?xf32>, %x0: tensor<?xf32>, %rtol: f32, %max_iterations: i64) -> (tensor<?xf32> {wf.may_alias = [2]}, i64, f32) {
  %0 = arith.constant true
  %1 = wf.dim %A, 0 : !matrix32
  %2 = wf.dim %A, 1 : !matrix32
  %3 = arith.constant 0 : index
  %4 = tensor.dim %b, %3 : tensor<?xf32>
  %5 = tensor.dim %x0, %3 : tensor<?xf32>
  %6 = arith.constant 0 : i64
  %7 = arith.minsi %1, %2 : index
  %8 = wf.diagonal %A : !matrix32
  %9 = arith.constant 1 : i64
  %10 = arith.constant 1.0 : f32
  %11 = wf.map %8 : tensor<?xf32> -> tensor<?xf32> {
  ^bb0(%12: f32):
    %13 = arith.divf %10, %12 : f32
    wf.yield %13 : f32
  }
  %14 = wf.map %11 : tensor<?xf32> -> tensor<?xi1> {
  ^bb0(%15: f32):
    %16 = math.isfinite %15 : f32
    wf.yield %16 : i1
  }
  %17 = wf.map %14, %11 : tensor<?xi1>, tensor<?xf32> -> tensor<?xf32> {
  ^bb0(%18: i1, %19: f32):
    %20 = arith.select %18, %19, %10 : f32
    wf.yield %20 : f32
  }
  %21 = arith.index_cast %4 : index to i64
  %22 = arith.index_cast %1 : index to i64
  %23 = arith.index_cast %2 : index to i64
  %24 = arith.cmpi ne, %22, %21 : i64
  %25 = arith.cmpi ne, %23, %21 : i64
  %26 = arith.ori %24, %25 : i1
  %27 = arith.xori %26, %0 : i1
  cf.assert %27, "A must be square, with a row for each element of b"
  %28 = arith.index_cast %5 : index to i64
  %29 = arith.cmpi ne, %28, %21 : i64
  %30 = arith.xori %29, %0 : i1
  cf.assert %30, "x0 and b differ in length"
  %31 = wf.map %b : tensor<?xf32> -> tensor<?xf32> {
  ^bb0(%32: f32):
    %33 = math.absf %32 : f32
    wf.yield %33 : f32
  }
  %34 = wf.reduce max %31 : tensor<?xf32>
  %35 = arith.constant 0.0 : f32
  %36 = arith.maximumf %35, %34 : f32
  %37 = arith.extf %36 : f32 to f64
  %38 = math.sqrt %37 : f64
  %39 = arith.constant 2.2250738585072014e-308 : f64
  %40 = arith.maximumf %38, %39 : f64
  %41 = arith.bitcast %40 : f64 to i64
  %42 = arith.constant 9218868437227405312 : i64
  %43 = arith.andi %41, %42 : i64
  %44 = arith.bitcast %43 : i64 to f64
  %45 = arith.constant 1.0 : f64
  %46 = arith.divf %45, %44 : f64
  %47 = arith.maximumf %37, %39 : f64
  %48 = arith.bitcast %47 : f64 to i64
  %49 = arith.andi %48, %42 : i64
  %50 = arith.bitcast %49 : i64 to f64
  %51 = arith.divf %45, %50 : f64
  %52 = wf.map %b : tensor<?xf32> -> tensor<?xf64> {
  ^bb0(%53: f32):
    %54 = arith.extf %53 : f32 to f64
    wf.yield %54 : f64
  }
  %55 = wf.map %52 : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%56: f64):
    %57 = arith.mulf %51, %56 : f64
    wf.yield %57 : f64
  }
  %58 = wf.map %55 : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%59: f64):
    %60 = arith.mulf %59, %59 : f64
    wf.yield %60 : f64
  }
  %61 = wf.reduce add %58 : tensor<?xf64>
  %62 = math.sqrt %61 : f64
  %63 = arith.divf %46, %51 : f64
  %64 = arith.mulf %62, %63 : f64
  %65 = arith.maximumf %64, %39 : f64
  %66 = wf.map %b : tensor<?xf32> -> tensor<?xf64> {
  ^bb0(%67: f32):
    %68 = arith.extf %67 : f32 to f64
    wf.yield %68 : f64
  }
  %69 = wf.map %66 : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%70: f64):
    %71 = arith.mulf %46, %70 : f64
    wf.yield %71 : f64
  }
  %72 = wf.map %69 : tensor<?xf64> -> tensor<?xf32> {
  ^bb0(%73: f64):
    %74 = arith.truncf %73 : f64 to f32
    wf.yield %74 : f32
  }
  %75 = arith.cmpi eq, %4, %7 : index
  cf.assert %75, "operands could not be broadcast together with shapes (?,) (?,)"
  %76 = wf.map %17, %72 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
  ^bb0(%77: f32, %78: f32):
    %79 = arith.mulf %77, %78 : f32
    wf.yield %79 : f32
  }
  %80 = arith.index_cast %7 : index to i64
  %81 = arith.cmpi ne, %80, %21 : i64
  %82 = arith.xori %81, %0 : i1
  cf.assert %82, "M must return a vector as long as its argument"
  %83 = wf.map %76 : tensor<?xf32> -> tensor<?xf32> {
  ^bb0(%84: f32):
    %85 = math.absf %84 : f32
    wf.yield %85 : f32
  }
  %86 = wf.nrm2 %83 : tensor<?xf32>
  %87 = arith.extf %86 : f32 to f64
  %88 = arith.maximumf %87, %39 : f64
  %89 = arith.constant 0.0 : f64
  %90 = arith.cmpf oeq, %37, %89 : f64
  %91 = wf.map %x0 : tensor<?xf32> -> tensor<?xf32> {
  ^bb0(%92: f32):
    %93 = arith.select %90, %35, %92 : f32
    wf.yield %93 : f32
  }
  %94 = arith.mulf %46, %89 : f64
  %95 = arith.divf %94, %65 : f64
  %96 = arith.extf %rtol : f32 to f64
  %97 = arith.maximumf %96, %95 : f64
  %98 = arith.cmpi eq, %2, %5 : index
  cf.assert %98, "shapes (?, ?) and (?,) are not aligned"
  %99 = arith.cmpi eq, %1, %4 : index
  cf.assert %99, "operands could not be broadcast together with shapes (?,) (?,)"
  %100 = arith.constant 0x7FF0000000000000 : f64
  %101 = arith.constant 4 : i64
  %102 = arith.constant 2.0 : f64
  %103 = arith.divf %97, %102 : f64
  %104 = arith.constant 9.5367431640625e-07 : f64
  %105 = arith.cmpi eq, %2, %7 : index
  cf.assert %105, "shapes (?, ?) and (?,) are not aligned"
  %106 = arith.cmpi eq, %1, %7 : index
  cf.assert %106, "operands could not be broadcast together with shapes (?,) (?,)"
  %107 = arith.constant 0.01 : f64
  %108 = arith.constant 2896.309375740099 : f64
  %109 = arith.constant 8388608.0 : f64
  %110 = arith.constant false
  %111 = arith.divf %45, %46 : f64
  %112 = arith.cmpi eq, %4, %5 : index
  cf.assert %112, "operands could not be broadcast together with shapes (?,) (?,)"
  %113 = arith.constant 4.0 : f64
  %114, %115, %116, %117, %118, %119, %120, %121, %122, %123 = scf.while (%124 = %0, %125 = %91, %126 = %6, %127 = %6, %128 = %89, %129 = %91, %130 = %100, %131 = %100, %132 = %100, %133 = %6) : (i1, tensor<?xf32>, i64, i64, f64, tensor<?xf32>, f64, f64, f64, i64) -> (i1, tensor<?xf32>, i64, i64, f64, tensor<?xf32>, f64, f64, f64, i64) {
    scf.condition(%124) %124, %125, %126, %127, %128, %129, %130, %131, %132, %133 : i1, tensor<?xf32>, i64, i64, f64, tensor<?xf32>, f64, f64, f64, i64
  } do {
  ^bb0(%124: i1, %125: tensor<?xf32>, %126: i64, %127: i64, %128: f64, %129: tensor<?xf32>, %130: f64, %131: f64, %132: f64, %133: i64):
    %134 = wf.map %b : tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%135: f32):
      %136 = arith.extf %135 : f32 to f64
      wf.yield %136 : f64
    }
    %137 = wf.map %134 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%138: f64):
      %139 = arith.mulf %46, %138 : f64
      wf.yield %139 : f64
    }
    %140 = wf.map %125 : tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%141: f32):
      %142 = arith.extf %141 : f32 to f64
      wf.yield %142 : f64
    }
    %143 = wf.map %140 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%144: f64):
      %145 = arith.mulf %46, %144 : f64
      wf.yield %145 : f64
    }
    %146 = wf.spmv %A, %143 : !matrix32, tensor<?xf64>
    %147 = wf.map %137, %146 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%148: f64, %149: f64):
      %150 = arith.subf %148, %149 : f64
      wf.yield %150 : f64
    }
    %151 = wf.map %147 : tensor<?xf64> -> tensor<?xf32> {
    ^bb0(%152: f64):
      %153 = arith.truncf %152 : f64 to f32
      wf.yield %153 : f32
    }
    %154 = wf.map %17, %151 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%155: f32, %156: f32):
      %157 = arith.mulf %155, %156 : f32
      wf.yield %157 : f32
    }
    %158 = wf.map %147 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%159: f64):
      %160 = math.absf %159 : f64
      wf.yield %160 : f64
    }
    %161 = wf.nrm2 %158 : tensor<?xf64>
    %162 = wf.map %154 : tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%163: f32):
      %164 = math.absf %163 : f32
      wf.yield %164 : f32
    }
    %165 = wf.nrm2 %162 : tensor<?xf32>
    %166 = arith.extf %165 : f32 to f64
    %167 = arith.divf %161, %65 : f64
    %168 = arith.divf %166, %88 : f64
    %169 = arith.maximumf %167, %168 : f64
    %170 = math.sqrt %161 : f64
    %171 = math.sqrt %166 : f64
    %172 = arith.mulf %170, %171 : f64
    %173 = arith.maximumf %172, %39 : f64
    %174 = arith.bitcast %173 : f64 to i64
    %175 = arith.andi %174, %42 : i64
    %176 = arith.bitcast %175 : i64 to f64
    %177 = arith.divf %45, %176 : f64
    %178 = arith.truncf %177 : f64 to f32
    %179 = wf.map %151 : tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%180: f32):
      %181 = arith.mulf %178, %180 : f32
      wf.yield %181 : f32
    }
    %182 = wf.map %154 : tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%183: f32):
      %184 = arith.mulf %178, %183 : f32
      wf.yield %184 : f32
    }
    %185 = arith.cmpi eq, %126, %6 : i64
    %186 = arith.maximumf %132, %97 : f64
    %187 = arith.cmpf ole, %167, %186 : f64
    %188 = arith.cmpf olt, %169, %131 : f64
    %189 = arith.andi %188, %187 : i1
    %190 = arith.ori %185, %189 : i1
    %191 = wf.map %125, %129 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%192: f32, %193: f32):
      %194 = arith.select %190, %192, %193 : f32
      wf.yield %194 : f32
    }
    %195 = arith.select %190, %167, %130 : f64
    %196 = arith.select %190, %169, %131 : f64
    %197 = arith.select %185, %167, %132 : f64
    %198 = arith.divf %131, %102 : f64
    %199 = arith.cmpf olt, %169, %198 : f64
    %200 = arith.andi %190, %199 : i1
    %201 = arith.addi %133, %9 : i64
    %202 = arith.select %200, %6, %201 : i64
    %203 = math.isfinite %169 : f64
    %204 = arith.cmpi slt, %202, %101 : i64
    %205 = arith.andi %203, %204 : i1
    %206 = arith.cmpf ogt, %196, %97 : f64
    %207 = arith.andi %206, %205 : i1
    %208 = arith.cmpi slt, %127, %max_iterations : i64
    %209 = arith.andi %207, %208 : i1
    %210 = arith.select %185, %97, %103 : f64
    %211 = arith.mulf %104, %169 : f64
    %212 = arith.maximumf %128, %211 : f64
    %213 = arith.maximumf %210, %212 : f64
    %214 = arith.subi %max_iterations, %127 : i64
    %215 = arith.select %209, %214, %6 : i64
    %216 = arith.mulf %177, %88 : f64
    %217 = arith.divf %45, %216 : f64
    %218 = arith.mulf %177, %65 : f64
    %219 = arith.divf %45, %218 : f64
    %220 = tensor.splat %35[%4] : tensor<?xf32>
    %221 = wf.map %179, %182 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%222: f32, %223: f32):
      %224 = arith.extf %222 : f32 to f64
      %225 = arith.extf %223 : f32 to f64
      %226 = arith.mulf %224, %225 : f64
      wf.yield %226 : f64
    }
    %227 = wf.reduce add %221 : tensor<?xf64>
    %228 = arith.cmpi sgt, %215, %6 : i64
    %229, %230, %231, %232, %233, %234, %235, %236 = scf.while (%237 = %228, %238 = %215, %239 = %169, %240 = %110, %241 = %227, %242 = %179, %243 = %182, %244 = %220) : (i1, i64, f64, i1, f64, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>) -> (i1, i64, f64, i1, f64, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>) {
      scf.condition(%237) %237, %238, %239, %240, %241, %242, %243, %244 : i1, i64, f64, i1, f64, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>
    } do {
    ^bb0(%237: i1, %238: i64, %239: f64, %240: i1, %241: f64, %242: tensor<?xf32>, %243: tensor<?xf32>, %244: tensor<?xf32>):
      %245 = wf.spmv %A, %243 : !matrix32, tensor<?xf32>
      %246 = wf.map %243, %245 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf64> {
      ^bb0(%247: f32, %248: f32):
        %249 = arith.extf %247 : f32 to f64
        %250 = arith.extf %248 : f32 to f64
        %251 = arith.mulf %249, %250 : f64
        wf.yield %251 : f64
      }
      %252 = wf.reduce add %246 : tensor<?xf64>
      %253 = arith.divf %241, %252 : f64
      %254 = math.isfinite %253 : f64
      %255 = arith.select %254, %253, %89 : f64
      %256 = arith.truncf %255 : f64 to f32
      %257 = wf.map %243 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%258: f32):
        %259 = arith.mulf %256, %258 : f32
        wf.yield %259 : f32
      }
      %260 = wf.map %257, %244 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%261: f32, %262: f32):
        %263 = arith.addf %261, %262 : f32
        wf.yield %263 : f32
      }
      %264 = arith.negf %255 : f64
      %265 = arith.truncf %264 : f64 to f32
      %266 = wf.map %245 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%267: f32):
        %268 = arith.mulf %265, %267 : f32
        wf.yield %268 : f32
      }
      %269 = wf.map %266, %242 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%270: f32, %271: f32):
        %272 = arith.addf %270, %271 : f32
        wf.yield %272 : f32
      }
      %273 = wf.map %17, %269 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%274: f32, %275: f32):
        %276 = arith.mulf %274, %275 : f32
        wf.yield %276 : f32
      }
      %277 = wf.map %269, %273 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf64> {
      ^bb0(%278: f32, %279: f32):
        %280 = arith.extf %278 : f32 to f64
        %281 = arith.extf %279 : f32 to f64
        %282 = arith.mulf %280, %281 : f64
        wf.yield %282 : f64
      }
      %283 = wf.reduce add %277 : tensor<?xf64>
      %284 = arith.divf %283, %241 : f64
      %285 = arith.truncf %284 : f64 to f32
      %286 = wf.map %243 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%287: f32):
        %288 = arith.mulf %285, %287 : f32
        wf.yield %288 : f32
      }
      %289 = wf.map %286, %273 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%290: f32, %291: f32):
        %292 = arith.addf %290, %291 : f32
        wf.yield %292 : f32
      }
      %293 = arith.cmpf olt, %239, %107 : f64
      %294 = arith.select %293, %108, %109 : f64
      %295 = arith.cmpf une, %255, %89 : f64
      %296 = wf.map %269 : tensor<?xf32> -> tensor<?xf64> {
      ^bb0(%297: f32):
        %298 = arith.extf %297 : f32 to f64
        %299 = arith.mulf %298, %298 : f64
        wf.yield %299 : f64
      }
      %300 = wf.reduce add %296 : tensor<?xf64>
      %301 = math.sqrt %300 : f64
      %302 = arith.mulf %219, %301 : f64
      %303 = wf.map %273 : tensor<?xf32> -> tensor<?xf64> {
      ^bb0(%304: f32):
        %305 = arith.extf %304 : f32 to f64
        %306 = arith.mulf %305, %305 : f64
        wf.yield %306 : f64
      }
      %307 = wf.reduce add %303 : tensor<?xf64>
      %308 = math.sqrt %307 : f64
      %309 = arith.mulf %217, %308 : f64
      %310 = arith.maximumf %302, %309 : f64
      %311 = arith.extui %295 : i1 to i64
      %312 = arith.subi %238, %311 : i64
      %313 = arith.cmpf olt, %310, %239 : f64
      %314 = arith.select %313, %310, %239 : f64
      %315 = arith.mulf %294, %314 : f64
      %316 = arith.cmpf ole, %310, %315 : f64
      %317 = arith.andi %295, %316 : i1
      %318 = arith.cmpf ogt, %310, %213 : f64
      %319 = arith.andi %317, %318 : i1
      %320 = arith.cmpi sgt, %312, %6 : i64
      %321 = arith.andi %319, %320 : i1
      %322 = arith.xori %316, %0 : i1
      scf.yield %321, %312, %314, %322, %283, %269, %289, %260 : i1, i64, f64, i1, f64, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>
    }
    %323 = wf.map %236 : tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%324: f32):
      %325 = arith.extf %324 : f32 to f64
      wf.yield %325 : f64
    }
    %326 = arith.divf %45, %177 : f64
    %327 = wf.map %323 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%328: f64):
      %329 = arith.mulf %328, %326 : f64
      wf.yield %329 : f64
    }
    %330 = wf.map %327 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%331: f64):
      %332 = arith.mulf %331, %111 : f64
      wf.yield %332 : f64
    }
    %333 = wf.map %125 : tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%334: f32):
      %335 = arith.extf %334 : f32 to f64
      wf.yield %335 : f64
    }
    %336 = wf.map %333, %330 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%337: f64, %338: f64):
      %339 = arith.addf %337, %338 : f64
      wf.yield %339 : f64
    }
    %340 = wf.map %336 : tensor<?xf64> -> tensor<?xf32> {
    ^bb0(%341: f64):
      %342 = arith.truncf %341 : f64 to f32
      wf.yield %342 : f32
    }
    %343 = wf.map %340 : tensor<?xf32> -> tensor<?xi1> {
    ^bb0(%344: f32):
      %345 = math.isfinite %344 : f32
      wf.yield %345 : i1
    }
    %346 = wf.map %343, %340, %125 : tensor<?xi1>, tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%347: i1, %348: f32, %349: f32):
      %350 = arith.select %347, %348, %349 : f32
      wf.yield %350 : f32
    }
    %351 = wf.map %125, %346 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%352: f32, %353: f32):
      %354 = arith.select %232, %352, %353 : f32
      wf.yield %354 : f32
    }
    %355 = arith.divf %169, %113 : f64
    %356 = arith.cmpf olt, %231, %355 : f64
    %357 = arith.andi %232, %356 : i1
    %358 = arith.mulf %102, %231 : f64
    %359 = arith.select %357, %358, %89 : f64
    %360 = arith.subi %215, %230 : i64
    %361 = arith.addi %126, %9 : i64
    %362 = arith.addi %127, %360 : i64
    scf.yield %209, %351, %361, %362, %359, %191, %195, %196, %197, %202 : i1, tensor<?xf32>, i64, i64, f64, tensor<?xf32>, f64, f64, f64, i64
  }
  %363 = arith.truncf %120 : f64 to f32
  return %119, %117, %363 : tensor<?xf32>, i64, f32
}

func.func @bicgstab_f32(%A: !matrix32, %b: tensor<?xf32>, %x0: tensor<?xf32>, %rtol: f32, %max_iterations: i64) -> (tensor<?xf32> {wf.may_alias = [2]}, i64, f32) {
  %0 = arith.constant true
  %1 = wf.dim %A, 0 : !matrix32
  %2 = wf.dim %A, 1 : !matrix32
  %3 = arith.constant 0 : index
  %4 = tensor.dim %b, %3 : tensor<?xf32>
  %5 = tensor.dim %x0, %3 : tensor<?xf32>
  %6 = arith.index_cast %4 : index to i64
  %7 = arith.index_cast %1 : index to i64
  %8 = arith.index_cast %2 : index to i64
  %9 = arith.cmpi ne, %7, %6 : i64
  %10 = arith.cmpi ne, %8, %6 : i64
  %11 = arith.ori %9, %10 : i1
  %12 = arith.xori %11, %0 : i1
  cf.assert %12, "A must be square, with a row for each element of b"
  %13 = arith.index_cast %5 : index to i64
  %14 = arith.cmpi ne, %13, %6 : i64
  %15 = arith.xori %14, %0 : i1
  cf.assert %15, "x0 and b differ in length"
  %16 = wf.map %b : tensor<?xf32> -> tensor<?xf32> {
  ^bb0(%17: f32):
    %18 = math.absf %17 : f32
    wf.yield %18 : f32
  }
  %19 = wf.reduce max %16 : tensor<?xf32>
  %20 = arith.constant 0 : i64
  %21 = arith.constant 0.0 : f32
  %22 = arith.maximumf %21, %19 : f32
  %23 = arith.extf %22 : f32 to f64
  %24 = math.sqrt %23 : f64
  %25 = arith.constant 2.2250738585072014e-308 : f64
  %26 = arith.maximumf %24, %25 : f64
  %27 = arith.bitcast %26 : f64 to i64
  %28 = arith.constant 9218868437227405312 : i64
  %29 = arith.andi %27, %28 : i64
  %30 = arith.bitcast %29 : i64 to f64
  %31 = arith.constant 1 : i64
  %32 = arith.constant 1.0 : f64
  %33 = arith.divf %32, %30 : f64
  %34 = arith.maximumf %23, %25 : f64
  %35 = arith.bitcast %34 : f64 to i64
  %36 = arith.andi %35, %28 : i64
  %37 = arith.bitcast %36 : i64 to f64
  %38 = arith.divf %32, %37 : f64
  %39 = wf.map %b : tensor<?xf32> -> tensor<?xf64> {
  ^bb0(%40: f32):
    %41 = arith.extf %40 : f32 to f64
    wf.yield %41 : f64
  }
  %42 = wf.map %39 : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%43: f64):
    %44 = arith.mulf %38, %43 : f64
    wf.yield %44 : f64
  }
  %45 = wf.map %42 : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%46: f64):
    %47 = arith.mulf %46, %46 : f64
    wf.yield %47 : f64
  }
  %48 = wf.reduce add %45 : tensor<?xf64>
  %49 = math.sqrt %48 : f64
  %50 = arith.divf %33, %38 : f64
  %51 = arith.mulf %49, %50 : f64
  %52 = arith.maximumf %51, %25 : f64
  %53 = arith.constant 0.0 : f64
  %54 = arith.cmpf oeq, %23, %53 : f64
  %55 = wf.map %x0 : tensor<?xf32> -> tensor<?xf32> {
  ^bb0(%56: f32):
    %57 = arith.select %54, %21, %56 : f32
    wf.yield %57 : f32
  }
  %58 = arith.mulf %33, %53 : f64
  %59 = arith.divf %58, %52 : f64
  %60 = arith.extf %rtol : f32 to f64
  %61 = arith.maximumf %60, %59 : f64
  %62 = arith.cmpi eq, %2, %5 : index
  cf.assert %62, "shapes (?, ?) and (?,) are not aligned"
  %63 = arith.cmpi eq, %1, %4 : index
  cf.assert %63, "operands could not be broadcast together with shapes (?,) (?,)"
  %64 = arith.constant 0x7FF0000000000000 : f64
  %65 = arith.constant 4 : i64
  %66 = arith.constant 2.0 : f64
  %67 = arith.divf %61, %66 : f64
  %68 = arith.constant 9.5367431640625e-07 : f64
  %69 = arith.constant 2685821657736338717 : i64
  %70 = arith.constant 32 : i64
  %71 = arith.constant 1.0842021724855044e-19 : f64
  %72 = arith.cmpi eq, %2, %4 : index
  cf.assert %72, "shapes (?, ?) and (?,) are not aligned"
  %73 = arith.cmpi eq, %1, %2 : index
  cf.assert %73, "shapes (?, ?) and (?,) are not aligned"
  %74 = arith.constant 8388608.0 : f64
  %75 = arith.constant false
  %76 = arith.divf %32, %33 : f64
  %77 = arith.cmpi eq, %4, %5 : index
  cf.assert %77, "operands could not be broadcast together with shapes (?,) (?,)"
  %78 = arith.constant 4.0 : f64
  %79 = arith.constant 40 : i64
  %80, %81, %82, %83, %84, %85, %86, %87, %88, %89 = scf.while (%90 = %0, %91 = %55, %92 = %20, %93 = %20, %94 = %53, %95 = %55, %96 = %64, %97 = %64, %98 = %64, %99 = %20) : (i1, tensor<?xf32>, i64, i64, f64, tensor<?xf32>, f64, f64, f64, i64) -> (i1, tensor<?xf32>, i64, i64, f64, tensor<?xf32>, f64, f64, f64, i64) {
    scf.condition(%90) %90, %91, %92, %93, %94, %95, %96, %97, %98, %99 : i1, tensor<?xf32>, i64, i64, f64, tensor<?xf32>, f64, f64, f64, i64
  } do {
  ^bb0(%90: i1, %91: tensor<?xf32>, %92: i64, %93: i64, %94: f64, %95: tensor<?xf32>, %96: f64, %97: f64, %98: f64, %99: i64):
    %100 = wf.map %b : tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%101: f32):
      %102 = arith.extf %101 : f32 to f64
      wf.yield %102 : f64
    }
    %103 = wf.map %100 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%104: f64):
      %105 = arith.mulf %33, %104 : f64
      wf.yield %105 : f64
    }
    %106 = wf.map %91 : tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%107: f32):
      %108 = arith.extf %107 : f32 to f64
      wf.yield %108 : f64
    }
    %109 = wf.map %106 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%110: f64):
      %111 = arith.mulf %33, %110 : f64
      wf.yield %111 : f64
    }
    %112 = wf.spmv %A, %109 : !matrix32, tensor<?xf64>
    %113 = wf.map %103, %112 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%114: f64, %115: f64):
      %116 = arith.subf %114, %115 : f64
      wf.yield %116 : f64
    }
    %117 = wf.map %113 : tensor<?xf64> -> tensor<?xf32> {
    ^bb0(%118: f64):
      %119 = arith.truncf %118 : f64 to f32
      wf.yield %119 : f32
    }
    %120 = wf.map %113 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%121: f64):
      %122 = math.absf %121 : f64
      wf.yield %122 : f64
    }
    %123 = wf.nrm2 %120 : tensor<?xf64>
    %124 = wf.map %117 : tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%125: f32):
      %126 = math.absf %125 : f32
      wf.yield %126 : f32
    }
    %127 = wf.nrm2 %124 : tensor<?xf32>
    %128 = arith.extf %127 : f32 to f64
    %129 = arith.divf %123, %52 : f64
    %130 = math.sqrt %123 : f64
    %131 = math.sqrt %128 : f64
    %132 = arith.mulf %130, %131 : f64
    %133 = arith.maximumf %132, %25 : f64
    %134 = arith.bitcast %133 : f64 to i64
    %135 = arith.andi %134, %28 : i64
    %136 = arith.bitcast %135 : i64 to f64
    %137 = arith.divf %32, %136 : f64
    %138 = arith.truncf %137 : f64 to f32
    %139 = wf.map %117 : tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%140: f32):
      %141 = arith.mulf %138, %140 : f32
      wf.yield %141 : f32
    }
    %142 = arith.cmpi eq, %92, %20 : i64
    %143 = arith.maximumf %98, %61 : f64
    %144 = arith.cmpf ole, %129, %143 : f64
    %145 = arith.cmpf olt, %129, %97 : f64
    %146 = arith.andi %145, %144 : i1
    %147 = arith.ori %142, %146 : i1
    %148 = wf.map %91, %95 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%149: f32, %150: f32):
      %151 = arith.select %147, %149, %150 : f32
      wf.yield %151 : f32
    }
    %152 = arith.select %147, %129, %96 : f64
    %153 = arith.select %147, %129, %97 : f64
    %154 = arith.select %142, %129, %98 : f64
    %155 = arith.divf %97, %66 : f64
    %156 = arith.cmpf olt, %129, %155 : f64
    %157 = arith.andi %147, %156 : i1
    %158 = arith.addi %99, %31 : i64
    %159 = arith.select %157, %20, %158 : i64
    %160 = math.isfinite %129 : f64
    %161 = arith.cmpi slt, %159, %65 : i64
    %162 = arith.andi %160, %161 : i1
    %163 = arith.cmpf ogt, %153, %61 : f64
    %164 = arith.andi %163, %162 : i1
    %165 = arith.cmpi slt, %93, %max_iterations : i64
    %166 = arith.andi %164, %165 : i1
    %167 = arith.select %142, %61, %67 : f64
    %168 = arith.mulf %68, %129 : f64
    %169 = arith.maximumf %94, %168 : f64
    %170 = arith.maximumf %167, %169 : f64
    %171 = arith.subi %max_iterations, %93 : i64
    %172 = arith.select %166, %171, %20 : i64
    %173 = arith.mulf %137, %52 : f64
    %174 = arith.divf %32, %173 : f64
    %175 = tensor.generate %4 {
    ^bb0(%176: index):
      %177 = arith.index_cast %176 : index to i64
      tensor.yield %177 : i64
    } : tensor<?xi64>
    %178 = wf.map %175 : tensor<?xi64> -> tensor<?xi64> {
    ^bb0(%179: i64):
      %180 = arith.muli %179, %31 : i64
      wf.yield %180 : i64
    }
    %181 = wf.map %178 : tensor<?xi64> -> tensor<?xi64> {
    ^bb0(%182: i64):
      %183 = arith.addi %182, %20 : i64
      wf.yield %183 : i64
    }
    %184 = arith.shli %92, %79 : i64
    %185 = wf.map %181 : tensor<?xi64> -> tensor<?xi64> {
    ^bb0(%186: i64):
      %187 = arith.addi %186, %184 : i64
      wf.yield %187 : i64
    }
    %188 = wf.map %185 : tensor<?xi64> -> tensor<?xi64> {
    ^bb0(%189: i64):
      %190 = arith.muli %189, %69 : i64
      wf.yield %190 : i64
    }
    %191 = wf.map %188 : tensor<?xi64> -> tensor<?xi64> {
    ^bb0(%192: i64):
      %193 = arith.shrsi %192, %70 : i64
      wf.yield %193 : i64
    }
    %194 = wf.map %188, %191 : tensor<?xi64>, tensor<?xi64> -> tensor<?xi64> {
    ^bb0(%195: i64, %196: i64):
      %197 = arith.xori %195, %196 : i64
      wf.yield %197 : i64
    }
    %198 = wf.map %194 : tensor<?xi64> -> tensor<?xi64> {
    ^bb0(%199: i64):
      %200 = arith.muli %199, %69 : i64
      wf.yield %200 : i64
    }
    %201 = wf.map %198 : tensor<?xi64> -> tensor<?xf64> {
    ^bb0(%202: i64):
      %203 = arith.sitofp %202 : i64 to f64
      %204 = arith.mulf %203, %71 : f64
      wf.yield %204 : f64
    }
    %205 = wf.map %201 : tensor<?xf64> -> tensor<?xf32> {
    ^bb0(%206: f64):
      %207 = arith.truncf %206 : f64 to f32
      wf.yield %207 : f32
    }
    %208 = wf.map %139, %205 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%209: f32, %210: f32):
      %211 = arith.select %142, %209, %210 : f32
      wf.yield %211 : f32
    }
    %212 = tensor.splat %21[%4] : tensor<?xf32>
    %213 = wf.map %208, %139 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%214: f32, %215: f32):
      %216 = arith.extf %214 : f32 to f64
      %217 = arith.extf %215 : f32 to f64
      %218 = arith.mulf %216, %217 : f64
      wf.yield %218 : f64
    }
    %219 = wf.reduce add %213 : tensor<?xf64>
    %220 = arith.cmpi sgt, %172, %20 : i64
    %221, %222, %223, %224, %225, %226, %227, %228 = scf.while (%229 = %220, %230 = %172, %231 = %129, %232 = %75, %233 = %219, %234 = %139, %235 = %139, %236 = %212) : (i1, i64, f64, i1, f64, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>) -> (i1, i64, f64, i1, f64, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>) {
      scf.condition(%229) %229, %230, %231, %232, %233, %234, %235, %236 : i1, i64, f64, i1, f64, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>
    } do {
    ^bb0(%229: i1, %230: i64, %231: f64, %232: i1, %233: f64, %234: tensor<?xf32>, %235: tensor<?xf32>, %236: tensor<?xf32>):
      %237 = wf.spmv %A, %235 : !matrix32, tensor<?xf32>
      %238 = wf.map %208, %237 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf64> {
      ^bb0(%239: f32, %240: f32):
        %241 = arith.extf %239 : f32 to f64
        %242 = arith.extf %240 : f32 to f64
        %243 = arith.mulf %241, %242 : f64
        wf.yield %243 : f64
      }
      %244 = wf.reduce add %238 : tensor<?xf64>
      %245 = arith.divf %233, %244 : f64
      %246 = math.isfinite %245 : f64
      %247 = arith.select %246, %245, %53 : f64
      %248 = arith.negf %247 : f64
      %249 = arith.truncf %248 : f64 to f32
      %250 = wf.map %237 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%251: f32):
        %252 = arith.mulf %249, %251 : f32
        wf.yield %252 : f32
      }
      %253 = wf.map %250, %234 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%254: f32, %255: f32):
        %256 = arith.addf %254, %255 : f32
        wf.yield %256 : f32
      }
      %257 = wf.spmv %A, %253 : !matrix32, tensor<?xf32>
      %258 = wf.map %257 : tensor<?xf32> -> tensor<?xf64> {
      ^bb0(%259: f32):
        %260 = arith.extf %259 : f32 to f64
        wf.yield %260 : f64
      }
      %261 = wf.map %258 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%262: f64):
        %263 = arith.mulf %247, %262 : f64
        wf.yield %263 : f64
      }
      %264 = wf.map %261, %253 : tensor<?xf64>, tensor<?xf32> -> tensor<?xf64> {
      ^bb0(%265: f64, %266: f32):
        %267 = arith.extf %266 : f32 to f64
        %268 = arith.mulf %265, %267 : f64
        wf.yield %268 : f64
      }
      %269 = wf.reduce add %264 : tensor<?xf64>
      %270 = wf.map %261 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%271: f64):
        %272 = arith.mulf %271, %271 : f64
        wf.yield %272 : f64
      }
      %273 = wf.reduce add %270 : tensor<?xf64>
      %274 = arith.divf %269, %273 : f64
      %275 = math.isfinite %274 : f64
      %276 = arith.select %275, %274, %53 : f64
      %277 = arith.cmpf oeq, %276, %53 : f64
      %278 = arith.select %277, %32, %276 : f64
      %279 = arith.mulf %278, %247 : f64
      %280 = arith.truncf %247 : f64 to f32
      %281 = wf.map %235 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%282: f32):
        %283 = arith.mulf %280, %282 : f32
        wf.yield %283 : f32
      }
      %284 = wf.map %281, %236 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%285: f32, %286: f32):
        %287 = arith.addf %285, %286 : f32
        wf.yield %287 : f32
      }
      %288 = arith.truncf %279 : f64 to f32
      %289 = wf.map %253 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%290: f32):
        %291 = arith.mulf %288, %290 : f32
        wf.yield %291 : f32
      }
      %292 = wf.map %289, %284 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%293: f32, %294: f32):
        %295 = arith.addf %293, %294 : f32
        wf.yield %295 : f32
      }
      %296 = arith.negf %279 : f64
      %297 = arith.truncf %296 : f64 to f32
      %298 = wf.map %257 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%299: f32):
        %300 = arith.mulf %297, %299 : f32
        wf.yield %300 : f32
      }
      %301 = wf.map %298, %253 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%302: f32, %303: f32):
        %304 = arith.addf %302, %303 : f32
        wf.yield %304 : f32
      }
      %305 = wf.map %208, %301 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf64> {
      ^bb0(%306: f32, %307: f32):
        %308 = arith.extf %306 : f32 to f64
        %309 = arith.extf %307 : f32 to f64
        %310 = arith.mulf %308, %309 : f64
        wf.yield %310 : f64
      }
      %311 = wf.reduce add %305 : tensor<?xf64>
      %312 = arith.divf %311, %233 : f64
      %313 = arith.divf %312, %278 : f64
      %314 = wf.map %237 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%315: f32):
        %316 = arith.mulf %297, %315 : f32
        wf.yield %316 : f32
      }
      %317 = wf.map %314, %235 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%318: f32, %319: f32):
        %320 = arith.addf %318, %319 : f32
        wf.yield %320 : f32
      }
      %321 = arith.truncf %313 : f64 to f32
      %322 = wf.map %317 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%323: f32):
        %324 = arith.mulf %321, %323 : f32
        wf.yield %324 : f32
      }
      %325 = wf.map %322, %301 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%326: f32, %327: f32):
        %328 = arith.addf %326, %327 : f32
        wf.yield %328 : f32
      }
      %329 = arith.cmpf une, %247, %53 : f64
      %330 = wf.map %301 : tensor<?xf32> -> tensor<?xf64> {
      ^bb0(%331: f32):
        %332 = arith.extf %331 : f32 to f64
        %333 = arith.mulf %332, %332 : f64
        wf.yield %333 : f64
      }
      %334 = wf.reduce add %330 : tensor<?xf64>
      %335 = math.sqrt %334 : f64
      %336 = arith.mulf %174, %335 : f64
      %337 = arith.extui %329 : i1 to i64
      %338 = arith.subi %230, %337 : i64
      %339 = arith.cmpf olt, %336, %231 : f64
      %340 = arith.select %339, %336, %231 : f64
      %341 = arith.mulf %74, %340 : f64
      %342 = arith.cmpf ole, %336, %341 : f64
      %343 = arith.andi %329, %342 : i1
      %344 = arith.cmpf ogt, %336, %170 : f64
      %345 = arith.andi %343, %344 : i1
      %346 = arith.cmpi sgt, %338, %20 : i64
      %347 = arith.andi %345, %346 : i1
      %348 = arith.xori %342, %0 : i1
      scf.yield %347, %338, %340, %348, %311, %301, %325, %292 : i1, i64, f64, i1, f64, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>
    }
    %349 = wf.map %228 : tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%350: f32):
      %351 = arith.extf %350 : f32 to f64
      wf.yield %351 : f64
    }
    %352 = arith.divf %32, %137 : f64
    %353 = wf.map %349 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%354: f64):
      %355 = arith.mulf %354, %352 : f64
      wf.yield %355 : f64
    }
    %356 = wf.map %353 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%357: f64):
      %358 = arith.mulf %357, %76 : f64
      wf.yield %358 : f64
    }
    %359 = wf.map %91 : tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%360: f32):
      %361 = arith.extf %360 : f32 to f64
      wf.yield %361 : f64
    }
    %362 = wf.map %359, %356 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%363: f64, %364: f64):
      %365 = arith.addf %363, %364 : f64
      wf.yield %365 : f64
    }
    %366 = wf.map %362 : tensor<?xf64> -> tensor<?xf32> {
    ^bb0(%367: f64):
      %368 = arith.truncf %367 : f64 to f32
      wf.yield %368 : f32
    }
    %369 = wf.map %366 : tensor<?xf32> -> tensor<?xi1> {
    ^bb0(%370: f32):
      %371 = math.isfinite %370 : f32
      wf.yield %371 : i1
    }
    %372 = wf.map %369, %366, %91 : tensor<?xi1>, tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%373: i1, %374: f32, %375: f32):
      %376 = arith.select %373, %374, %375 : f32
      wf.yield %376 : f32
    }
    %377 = wf.map %91, %372 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%378: f32, %379: f32):
      %380 = arith.select %224, %378, %379 : f32
      wf.yield %380 : f32
    }
    %381 = arith.divf %129, %78 : f64
    %382 = arith.cmpf olt, %223, %381 : f64
    %383 = arith.andi %224, %382 : i1
    %384 = arith.mulf %66, %223 : f64
    %385 = arith.select %383, %384, %53 : f64
    %386 = arith.subi %172, %222 : i64
    %387 = arith.addi %92, %31 : i64
    %388 = arith.addi %93, %386 : i64
    scf.yield %166, %377, %387, %388, %385, %148, %152, %153, %154, %159 : i1, tensor<?xf32>, i64, i64, f64, tensor<?xf32>, f64, f64, f64, i64
  }
  %389 = arith.truncf %86 : f64 to f32
  return %85, %83, %389 : tensor<?xf32>, i64, f32
}

func.func @cg_csr_f64(%A: !wf.matrix<csr, f64, i32>, %b: tensor<?xf64>, %x0: tensor<?xf64>, %rtol: f64, %max_iterations: i64) -> (tensor<?xf64> {wf.may_alias = [2]}, i64, f64) {
  %0 = arith.constant true
  %1 = wf.dim %A, 0 : !wf.matrix<csr, f64, i32>
  %2 = wf.dim %A, 1 : !wf.matrix<csr, f64, i32>
  %3 = arith.constant 0 : index
  %4 = tensor.dim %b, %3 : tensor<?xf64>
  %5 = tensor.dim %x0, %3 : tensor<?xf64>
  %6 = arith.index_cast %4 : index to i64
  %7 = arith.index_cast %1 : index to i64
  %8 = arith.index_cast %2 : index to i64
  %9 = arith.cmpi ne, %7, %6 : i64
  %10 = arith.cmpi ne, %8, %6 : i64
  %11 = arith.ori %9, %10 : i1
  %12 = arith.xori %11, %0 : i1
  cf.assert %12, "A must be square, with a row for each element of b"
  %13 = arith.index_cast %5 : index to i64
  %14 = arith.cmpi ne, %13, %6 : i64
  %15 = arith.xori %14, %0 : i1
  cf.assert %15, "x0 and b differ in length"
  %16 = wf.map %b : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%17: f64):
    %18 = math.absf %17 : f64
    wf.yield %18 : f64
  }
  %19 = wf.reduce max %16 : tensor<?xf64>
  %20 = arith.constant 0 : i64
  %21 = arith.constant 0.0 : f64
  %22 = arith.maximumf %21, %19 : f64
  %23 = math.sqrt %22 : f64
  %24 = arith.constant 2.2250738585072014e-308 : f64
  %25 = arith.maximumf %23, %24 : f64
  %26 = arith.bitcast %25 : f64 to i64
  %27 = arith.constant 9218868437227405312 : i64
  %28 = arith.andi %26, %27 : i64
  %29 = arith.bitcast %28 : i64 to f64
  %30 = arith.constant 1 : i64
  %31 = arith.constant 1.0 : f64
  %32 = arith.divf %31, %29 : f64
  %33 = arith.maximumf %22, %24 : f64
  %34 = arith.bitcast %33 : f64 to i64
  %35 = arith.andi %34, %27 : i64
  %36 = arith.bitcast %35 : i64 to f64
  %37 = arith.divf %31, %36 : f64
  %38 = wf.map %b : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%39: f64):
    %40 = arith.mulf %37, %39 : f64
    wf.yield %40 : f64
  }
  %41 = wf.map %38 : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%42: f64):
    %43 = arith.mulf %42, %42 : f64
    wf.yield %43 : f64
  }
  %44 = wf.reduce add %41 : tensor<?xf64>
  %45 = math.sqrt %44 : f64
  %46 = arith.divf %32, %37 : f64
  %47 = arith.mulf %45, %46 : f64
  %48 = arith.maximumf %47, %24 : f64
  %49 = arith.cmpf oeq, %22, %21 : f64
  %50 = wf.map %x0 : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%51: f64):
    %52 = arith.select %49, %21, %51 : f64
    wf.yield %52 : f64
  }
  %53 = arith.mulf %32, %21 : f64
  %54 = arith.divf %53, %48 : f64
  %55 = arith.maximumf %rtol, %54 : f64
  %56 = arith.cmpi eq, %2, %5 : index
  cf.assert %56, "shapes (?, ?) and (?,) are not aligned"
  %57 = arith.cmpi eq, %1, %4 : index
  cf.assert %57, "operands could not be broadcast together with shapes (?,) (?,)"
  %58 = arith.constant 0x7FF0000000000000 : f64
  %59 = arith.constant 4 : i64
  %60 = arith.constant 2.0 : f64
  %61 = arith.divf %55, %60 : f64
  %62 = arith.constant 1.7763568394002505e-15 : f64
  %63 = arith.cmpi eq, %2, %4 : index
  cf.assert %63, "shapes (?, ?) and (?,) are not aligned"
  %64 = arith.constant 0.01 : f64
  %65 = arith.constant 67108864.0 : f64
  %66 = arith.constant 4503599627370496.0 : f64
  %67 = arith.constant false
  %68 = arith.divf %31, %32 : f64
  %69 = arith.cmpi eq, %4, %5 : index
  cf.assert %69, "operands could not be broadcast together with shapes (?,) (?,)"
  %70 = arith.constant 4.0 : f64
  %71, %72, %73, %74, %75, %76, %77, %78, %79, %80 = scf.while (%81 = %0, %82 = %50, %83 = %20, %84 = %20, %85 = %21, %86 = %50, %87 = %58, %88 = %58, %89 = %58, %90 = %20) : (i1, tensor<?xf64>, i64, i64, f64, tensor<?xf64>, f64, f64, f64, i64) -> (i1, tensor<?xf64>, i64, i64, f64, tensor<?xf64>, f64, f64, f64, i64) {
    scf.condition(%81) %81, %82, %83, %84, %85, %86, %87, %88, %89, %90 : i1, tensor<?xf64>, i64, i64, f64, tensor<?xf64>, f64, f64, f64, i64
  } do {
  ^bb0(%81: i1, %82: tensor<?xf64>, %83: i64, %84: i64, %85: f64, %86: tensor<?xf64>, %87: f64, %88: f64, %89: f64, %90: i64):
    %91 = wf.map %b : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%92: f64):
      %93 = arith.mulf %32, %92 : f64
      wf.yield %93 : f64
    }
    %94 = wf.map %82 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%95: f64):
      %96 = arith.mulf %32, %95 : f64
      wf.yield %96 : f64
    }
    %97 = wf.spmv %A, %94 : !wf.matrix<csr, f64, i32>, tensor<?xf64>
    %98 = wf.map %91, %97 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%99: f64, %100: f64):
      %101 = arith.subf %99, %100 : f64
      wf.yield %101 : f64
    }
    %102 = wf.map %98 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%103: f64):
      %104 = math.absf %103 : f64
      wf.yield %104 : f64
    }
    %105 = wf.nrm2 %102 : tensor<?xf64>
    %106 = wf.map %98 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%107: f64):
      %108 = math.absf %107 : f64
      wf.yield %108 : f64
    }
    %109 = wf.nrm2 %106 : tensor<?xf64>
    %110 = arith.divf %105, %48 : f64
    %111 = math.sqrt %105 : f64
    %112 = math.sqrt %109 : f64
    %113 = arith.mulf %111, %112 : f64
    %114 = arith.maximumf %113, %24 : f64
    %115 = arith.bitcast %114 : f64 to i64
    %116 = arith.andi %115, %27 : i64
    %117 = arith.bitcast %116 : i64 to f64
    %118 = arith.divf %31, %117 : f64
    %119 = wf.map %98 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%120: f64):
      %121 = arith.mulf %118, %120 : f64
      wf.yield %121 : f64
    }
    %122 = wf.map %98 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%123: f64):
      %124 = arith.mulf %118, %123 : f64
      wf.yield %124 : f64
    }
    %125 = arith.cmpi eq, %83, %20 : i64
    %126 = arith.maximumf %89, %55 : f64
    %127 = arith.cmpf ole, %110, %126 : f64
    %128 = arith.cmpf olt, %110, %88 : f64
    %129 = arith.andi %128, %127 : i1
    %130 = arith.ori %125, %129 : i1
    %131 = wf.map %82, %86 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%132: f64, %133: f64):
      %134 = arith.select %130, %132, %133 : f64
      wf.yield %134 : f64
    }
    %135 = arith.select %130, %110, %87 : f64
    %136 = arith.select %130, %110, %88 : f64
    %137 = arith.select %125, %110, %89 : f64
    %138 = arith.divf %88, %60 : f64
    %139 = arith.cmpf olt, %110, %138 : f64
    %140 = arith.andi %130, %139 : i1
    %141 = arith.addi %90, %30 : i64
    %142 = arith.select %140, %20, %141 : i64
    %143 = math.isfinite %110 : f64
    %144 = arith.cmpi slt, %142, %59 : i64
    %145 = arith.andi %143, %144 : i1
    %146 = arith.cmpf ogt, %136, %55 : f64
    %147 = arith.andi %146, %145 : i1
    %148 = arith.cmpi slt, %84, %max_iterations : i64
    %149 = arith.andi %147, %148 : i1
    %150 = arith.select %125, %55, %61 : f64
    %151 = arith.mulf %62, %110 : f64
    %152 = arith.maximumf %85, %151 : f64
    %153 = arith.maximumf %150, %152 : f64
    %154 = arith.subi %max_iterations, %84 : i64
    %155 = arith.select %149, %154, %20 : i64
    %156 = arith.mulf %118, %48 : f64
    %157 = arith.divf %31, %156 : f64
    %158 = tensor.splat %21[%4] : tensor<?xf64>
    %159 = wf.map %119, %122 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%160: f64, %161: f64):
      %162 = arith.mulf %160, %161 : f64
      wf.yield %162 : f64
    }
    %163 = wf.reduce add %159 : tensor<?xf64>
    %164 = arith.cmpi sgt, %155, %20 : i64
    %165, %166, %167, %168, %169, %170, %171, %172 = scf.while (%173 = %164, %174 = %155, %175 = %110, %176 = %67, %177 = %163, %178 = %119, %179 = %122, %180 = %158) : (i1, i64, f64, i1, f64, tensor<?xf64>, tensor<?xf64>, tensor<?xf64>) -> (i1, i64, f64, i1, f64, tensor<?xf64>, tensor<?xf64>, tensor<?xf64>) {
      scf.condition(%173) %173, %174, %175, %176, %177, %178, %179, %180 : i1, i64, f64, i1, f64, tensor<?xf64>, tensor<?xf64>, tensor<?xf64>
    } do {
    ^bb0(%173: i1, %174: i64, %175: f64, %176: i1, %177: f64, %178: tensor<?xf64>, %179: tensor<?xf64>, %180: tensor<?xf64>):
      %181 = wf.spmv %A, %179 : !wf.matrix<csr, f64, i32>, tensor<?xf64>
      %182 = wf.map %179, %181 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%183: f64, %184: f64):
        %185 = arith.mulf %183, %184 : f64
        wf.yield %185 : f64
      }
      %186 = wf.reduce add %182 : tensor<?xf64>
      %187 = arith.divf %177, %186 : f64
      %188 = math.isfinite %187 : f64
      %189 = arith.select %188, %187, %21 : f64
      %190 = wf.map %179 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%191: f64):
        %192 = arith.mulf %189, %191 : f64
        wf.yield %192 : f64
      }
      %193 = wf.map %190, %180 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%194: f64, %195: f64):
        %196 = arith.addf %194, %195 : f64
        wf.yield %196 : f64
      }
      %197 = arith.negf %189 : f64
      %198 = wf.map %181 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%199: f64):
        %200 = arith.mulf %197, %199 : f64
        wf.yield %200 : f64
      }
      %201 = wf.map %198, %178 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%202: f64, %203: f64):
        %204 = arith.addf %202, %203 : f64
        wf.yield %204 : f64
      }
      %205 = wf.map %201 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%206: f64):
        %207 = arith.mulf %206, %206 : f64
        wf.yield %207 : f64
      }
      %208 = wf.reduce add %205 : tensor<?xf64>
      %209 = arith.divf %208, %177 : f64
      %210 = wf.map %179 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%211: f64):
        %212 = arith.mulf %209, %211 : f64
        wf.yield %212 : f64
      }
      %213 = wf.map %210, %201 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%214: f64, %215: f64):
        %216 = arith.addf %214, %215 : f64
        wf.yield %216 : f64
      }
      %217 = arith.cmpf olt, %175, %64 : f64
      %218 = arith.select %217, %65, %66 : f64
      %219 = arith.cmpf une, %189, %21 : f64
      %220 = wf.map %201 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%221: f64):
        %222 = arith.mulf %221, %221 : f64
        wf.yield %222 : f64
      }
      %223 = wf.reduce add %220 : tensor<?xf64>
      %224 = math.sqrt %223 : f64
      %225 = arith.mulf %157, %224 : f64
      %226 = arith.extui %219 : i1 to i64
      %227 = arith.subi %174, %226 : i64
      %228 = arith.cmpf olt, %225, %175 : f64
      %229 = arith.select %228, %225, %175 : f64
      %230 = arith.mulf %218, %229 : f64
      %231 = arith.cmpf ole, %225, %230 : f64
      %232 = arith.andi %219, %231 : i1
      %233 = arith.cmpf ogt, %225, %153 : f64
      %234 = arith.andi %232, %233 : i1
      %235 = arith.cmpi sgt, %227, %20 : i64
      %236 = arith.andi %234, %235 : i1
      %237 = arith.xori %231, %0 : i1
      scf.yield %236, %227, %229, %237, %208, %201, %213, %193 : i1, i64, f64, i1, f64, tensor<?xf64>, tensor<?xf64>, tensor<?xf64>
    }
    %238 = arith.divf %31, %118 : f64
    %239 = wf.map %172 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%240: f64):
      %241 = arith.mulf %240, %238 : f64
      wf.yield %241 : f64
    }
    %242 = wf.map %239 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%243: f64):
      %244 = arith.mulf %243, %68 : f64
      wf.yield %244 : f64
    }
    %245 = wf.map %82, %242 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%246: f64, %247: f64):
      %248 = arith.addf %246, %247 : f64
      wf.yield %248 : f64
    }
    %249 = wf.map %245 : tensor<?xf64> -> tensor<?xi1> {
    ^bb0(%250: f64):
      %251 = math.isfinite %250 : f64
      wf.yield %251 : i1
    }
    %252 = wf.map %249, %245, %82 : tensor<?xi1>, tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%253: i1, %254: f64, %255: f64):
      %256 = arith.select %253, %254, %255 : f64
      wf.yield %256 : f64
    }
    %257 = wf.map %82, %252 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%258: f64, %259: f64):
      %260 = arith.select %168, %258, %259 : f64
      wf.yield %260 : f64
    }
    %261 = arith.divf %110, %70 : f64
    %262 = arith.cmpf olt, %167, %261 : f64
    %263 = arith.andi %168, %262 : i1
    %264 = arith.mulf %60, %167 : f64
    %265 = arith.select %263, %264, %21 : f64
    %266 = arith.subi %155, %166 : i64
    %267 = arith.addi %83, %30 : i64
    %268 = arith.addi %84, %266 : i64
    scf.yield %149, %257, %267, %268, %265, %131, %135, %136, %137, %142 : i1, tensor<?xf64>, i64, i64, f64, tensor<?xf64>, f64, f64, f64, i64
  }
  return %76, %74, %77 : tensor<?xf64>, i64, f64
}

func.func @pcg_csr_f64(%A: !wf.matrix<csr, f64, i32>, %b: tensor<?xf64>, %x0: tensor<?xf64>, %rtol: f64, %max_iterations: i64) -> (tensor<?xf64> {wf.may_alias = [2]}, i64, f64) {
  %0 = arith.constant true
  %1 = wf.dim %A, 0 : !wf.matrix<csr, f64, i32>
  %2 = wf.dim %A, 1 : !wf.matrix<csr, f64, i32>
  %3 = arith.constant 0 : index
  %4 = tensor.dim %b, %3 : tensor<?xf64>
  %5 = tensor.dim %x0, %3 : tensor<?xf64>
  %6 = arith.constant 0 : i64
  %7 = arith.minsi %1, %2 : index
  %8 = wf.diagonal %A : !wf.matrix<csr, f64, i32>
  %9 = arith.constant 1 : i64
  %10 = arith.constant 1.0 : f64
  %11 = wf.map %8 : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%12: f64):
    %13 = arith.divf %10, %12 : f64
    wf.yield %13 : f64
  }
  %14 = wf.map %11 : tensor<?xf64> -> tensor<?xi1> {
  ^bb0(%15: f64):
    %16 = math.isfinite %15 : f64
    wf.yield %16 : i1
  }
  %17 = wf.map %14, %11 : tensor<?xi1>, tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%18: i1, %19: f64):
    %20 = arith.select %18, %19, %10 : f64
    wf.yield %20 : f64
  }
  %21 = arith.index_cast %4 : index to i64
  %22 = arith.index_cast %1 : index to i64
  %23 = arith.index_cast %2 : index to i64
  %24 = arith.cmpi ne, %22, %21 : i64
  %25 = arith.cmpi ne, %23, %21 : i64
  %26 = arith.ori %24, %25 : i1
  %27 = arith.xori %26, %0 : i1
  cf.assert %27, "A must be square, with a row for each element of b"
  %28 = arith.index_cast %5 : index to i64
  %29 = arith.cmpi ne, %28, %21 : i64
  %30 = arith.xori %29, %0 : i1
  cf.assert %30, "x0 and b differ in length"
  %31 = wf.map %b : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%32: f64):
    %33 = math.absf %32 : f64
    wf.yield %33 : f64
  }
  %34 = wf.reduce max %31 : tensor<?xf64>
  %35 = arith.constant 0.0 : f64
  %36 = arith.maximumf %35, %34 : f64
  %37 = math.sqrt %36 : f64
  %38 = arith.constant 2.2250738585072014e-308 : f64
  %39 = arith.maximumf %37, %38 : f64
  %40 = arith.bitcast %39 : f64 to i64
  %41 = arith.constant 9218868437227405312 : i64
  %42 = arith.andi %40, %41 : i64
  %43 = arith.bitcast %42 : i64 to f64
  %44 = arith.divf %10, %43 : f64
  %45 = arith.maximumf %36, %38 : f64
  %46 = arith.bitcast %45 : f64 to i64
  %47 = arith.andi %46, %41 : i64
  %48 = arith.bitcast %47 : i64 to f64
  %49 = arith.divf %10, %48 : f64
  %50 = wf.map %b : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%51: f64):
    %52 = arith.mulf %49, %51 : f64
    wf.yield %52 : f64
  }
  %53 = wf.map %50 : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%54: f64):
    %55 = arith.mulf %54, %54 : f64
    wf.yield %55 : f64
  }
  %56 = wf.reduce add %53 : tensor<?xf64>
  %57 = math.sqrt %56 : f64
  %58 = arith.divf %44, %49 : f64
  %59 = arith.mulf %57, %58 : f64
  %60 = arith.maximumf %59, %38 : f64
  %61 = wf.map %b : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%62: f64):
    %63 = arith.mulf %44, %62 : f64
    wf.yield %63 : f64
  }
  %64 = arith.cmpi eq, %4, %7 : index
  cf.assert %64, "operands could not be broadcast together with shapes (?,) (?,)"
  %65 = wf.map %17, %61 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%66: f64, %67: f64):
    %68 = arith.mulf %66, %67 : f64
    wf.yield %68 : f64
  }
  %69 = arith.index_cast %7 : index to i64
  %70 = arith.cmpi ne, %69, %21 : i64
  %71 = arith.xori %70, %0 : i1
  cf.assert %71, "M must return a vector as long as its argument"
  %72 = wf.map %65 : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%73: f64):
    %74 = math.absf %73 : f64
    wf.yield %74 : f64
  }
  %75 = wf.nrm2 %72 : tensor<?xf64>
  %76 = arith.maximumf %75, %38 : f64
  %77 = arith.cmpf oeq, %36, %35 : f64
  %78 = wf.map %x0 : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%79: f64):
    %80 = arith.select %77, %35, %79 : f64
    wf.yield %80 : f64
  }
  %81 = arith.mulf %44, %35 : f64
  %82 = arith.divf %81, %60 : f64
  %83 = arith.maximumf %rtol, %82 : f64
  %84 = arith.cmpi eq, %2, %5 : index
  cf.assert %84, "shapes (?, ?) and (?,) are not aligned"
  %85 = arith.cmpi eq, %1, %4 : index
  cf.assert %85, "operands could not be broadcast together with shapes (?,) (?,)"
  %86 = arith.constant 0x7FF0000000000000 : f64
  %87 = arith.constant 4 : i64
  %88 = arith.constant 2.0 : f64
  %89 = arith.divf %83, %88 : f64
  %90 = arith.constant 1.7763568394002505e-15 : f64
  %91 = arith.cmpi eq, %2, %7 : index
  cf.assert %91, "shapes (?, ?) and (?,) are not aligned"
  %92 = arith.cmpi eq, %1, %7 : index
  cf.assert %92, "operands could not be broadcast together with shapes (?,) (?,)"
  %93 = arith.constant 0.01 : f64
  %94 = arith.constant 67108864.0 : f64
  %95 = arith.constant 4503599627370496.0 : f64
  %96 = arith.constant false
  %97 = arith.divf %10, %44 : f64
  %98 = arith.cmpi eq, %4, %5 : index
  cf.assert %98, "operands could not be broadcast together with shapes (?,) (?,)"
  %99 = arith.constant 4.0 : f64
  %100, %101, %102, %103, %104, %105, %106, %107, %108, %109 = scf.while (%110 = %0, %111 = %78, %112 = %6, %113 = %6, %114 = %35, %115 = %78, %116 = %86, %117 = %86, %118 = %86, %119 = %6) : (i1, tensor<?xf64>, i64, i64, f64, tensor<?xf64>, f64, f64, f64, i64) -> (i1, tensor<?xf64>, i64, i64, f64, tensor<?xf64>, f64, f64, f64, i64) {
    scf.condition(%110) %110, %111, %112, %113, %114, %115, %116, %117, %118, %119 : i1, tensor<?xf64>, i64, i64, f64, tensor<?xf64>, f64, f64, f64, i64
  } do {
  ^bb0(%110: i1, %111: tensor<?xf64>, %112: i64, %113: i64, %114: f64, %115: tensor<?xf64>, %116: f64, %117: f64, %118: f64, %119: i64):
    %120 = wf.map %b : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%121: f64):
      %122 = arith.mulf %44, %121 : f64
      wf.yield %122 : f64
    }
    %123 = wf.map %111 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%124: f64):
      %125 = arith.mulf %44, %124 : f64
      wf.yield %125 : f64
    }
    %126 = wf.spmv %A, %123 : !wf.matrix<csr, f64, i32>, tensor<?xf64>
    %127 = wf.map %120, %126 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%128: f64, %129: f64):
      %130 = arith.subf %128, %129 : f64
      wf.yield %130 : f64
    }
    %131 = wf.map %17, %127 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%132: f64, %133: f64):
      %134 = arith.mulf %132, %133 : f64
      wf.yield %134 : f64
    }
    %135 = wf.map %127 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%136: f64):
      %137 = math.absf %136 : f64
      wf.yield %137 : f64
    }
    %138 = wf.nrm2 %135 : tensor<?xf64>
    %139 = wf.map %131 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%140: f64):
      %141 = math.absf %140 : f64
      wf.yield %141 : f64
    }
    %142 = wf.nrm2 %139 : tensor<?xf64>
    %143 = arith.divf %138, %60 : f64
    %144 = arith.divf %142, %76 : f64
    %145 = arith.maximumf %143, %144 : f64
    %146 = math.sqrt %138 : f64
    %147 = math.sqrt %142 : f64
    %148 = arith.mulf %146, %147 : f64
    %149 = arith.maximumf %148, %38 : f64
    %150 = arith.bitcast %149 : f64 to i64
    %151 = arith.andi %150, %41 : i64
    %152 = arith.bitcast %151 : i64 to f64
    %153 = arith.divf %10, %152 : f64
    %154 = wf.map %127 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%155: f64):
      %156 = arith.mulf %153, %155 : f64
      wf.yield %156 : f64
    }
    %157 = wf.map %131 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%158: f64):
      %159 = arith.mulf %153, %158 : f64
      wf.yield %159 : f64
    }
    %160 = arith.cmpi eq, %112, %6 : i64
    %161 = arith.maximumf %118, %83 : f64
    %162 = arith.cmpf ole, %143, %161 : f64
    %163 = arith.cmpf olt, %145, %117 : f64
    %164 = arith.andi %163, %162 : i1
    %165 = arith.ori %160, %164 : i1
    %166 = wf.map %111, %115 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%167: f64, %168: f64):
      %169 = arith.select %165, %167, %168 : f64
      wf.yield %169 : f64
    }
    %170 = arith.select %165, %143, %116 : f64
    %171 = arith.select %165, %145, %117 : f64
    %172 = arith.select %160, %143, %118 : f64
    %173 = arith.divf %117, %88 : f64
    %174 = arith.cmpf olt, %145, %173 : f64
    %175 = arith.andi %165, %174 : i1
    %176 = arith.addi %119, %9 : i64
    %177 = arith.select %175, %6, %176 : i64
    %178 = math.isfinite %145 : f64
    %179 = arith.cmpi slt, %177, %87 : i64
    %180 = arith.andi %178, %179 : i1
    %181 = arith.cmpf ogt, %171, %83 : f64
    %182 = arith.andi %181, %180 : i1
    %183 = arith.cmpi slt, %113, %max_iterations : i64
    %184 = arith.andi %182, %183 : i1
    %185 = arith.select %160, %83, %89 : f64
    %186 = arith.mulf %90, %145 : f64
    %187 = arith.maximumf %114, %186 : f64
    %188 = arith.maximumf %185, %187 : f64
    %189 = arith.subi %max_iterations, %113 : i64
    %190 = arith.select %184, %189, %6 : i64
    %191 = arith.mulf %153, %76 : f64
    %192 = arith.divf %10, %191 : f64
    %193 = arith.mulf %153, %60 : f64
    %194 = arith.divf %10, %193 : f64
    %195 = tensor.splat %35[%4] : tensor<?xf64>
    %196 = wf.map %154, %157 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%197: f64, %198: f64):
      %199 = arith.mulf %197, %198 : f64
      wf.yield %199 : f64
    }
    %200 = wf.reduce add %196 : tensor<?xf64>
    %201 = arith.cmpi sgt, %190, %6 : i64
    %202, %203, %204, %205, %206, %207, %208, %209 = scf.while (%210 = %201, %211 = %190, %212 = %145, %213 = %96, %214 = %200, %215 = %154, %216 = %157, %217 = %195) : (i1, i64, f64, i1, f64, tensor<?xf64>, tensor<?xf64>, tensor<?xf64>) -> (i1, i64, f64, i1, f64, tensor<?xf64>, tensor<?xf64>, tensor<?xf64>) {
      scf.condition(%210) %210, %211, %212, %213, %214, %215, %216, %217 : i1, i64, f64, i1, f64, tensor<?xf64>, tensor<?xf64>, tensor<?xf64>
    } do {
    ^bb0(%210: i1, %211: i64, %212: f64, %213: i1, %214: f64, %215: tensor<?xf64>, %216: tensor<?xf64>, %217: tensor<?xf64>):
      %218 = wf.spmv %A, %216 : !wf.matrix<csr, f64, i32>, tensor<?xf64>
      %219 = wf.map %216, %218 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%220: f64, %221: f64):
        %222 = arith.mulf %220, %221 : f64
        wf.yield %222 : f64
      }
      %223 = wf.reduce add %219 : tensor<?xf64>
      %224 = arith.divf %214, %223 : f64
      %225 = math.isfinite %224 : f64
      %226 = arith.select %225, %224, %35 : f64
      %227 = wf.map %216 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%228: f64):
        %229 = arith.mulf %226, %228 : f64
        wf.yield %229 : f64
      }
      %230 = wf.map %227, %217 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%231: f64, %232: f64):
        %233 = arith.addf %231, %232 : f64
        wf.yield %233 : f64
      }
      %234 = arith.negf %226 : f64
      %235 = wf.map %218 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%236: f64):
        %237 = arith.mulf %234, %236 : f64
        wf.yield %237 : f64
      }
      %238 = wf.map %235, %215 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%239: f64, %240: f64):
        %241 = arith.addf %239, %240 : f64
        wf.yield %241 : f64
      }
      %242 = wf.map %17, %238 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%243: f64, %244: f64):
        %245 = arith.mulf %243, %244 : f64
        wf.yield %245 : f64
      }
      %246 = wf.map %238, %242 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%247: f64, %248: f64):
        %249 = arith.mulf %247, %248 : f64
        wf.yield %249 : f64
      }
      %250 = wf.reduce add %246 : tensor<?xf64>
      %251 = arith.divf %250, %214 : f64
      %252 = wf.map %216 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%253: f64):
        %254 = arith.mulf %251, %253 : f64
        wf.yield %254 : f64
      }
      %255 = wf.map %252, %242 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%256: f64, %257: f64):
        %258 = arith.addf %256, %257 : f64
        wf.yield %258 : f64
      }
      %259 = arith.cmpf olt, %212, %93 : f64
      %260 = arith.select %259, %94, %95 : f64
      %261 = arith.cmpf une, %226, %35 : f64
      %262 = wf.map %238 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%263: f64):
        %264 = arith.mulf %263, %263 : f64
        wf.yield %264 : f64
      }
      %265 = wf.reduce add %262 : tensor<?xf64>
      %266 = math.sqrt %265 : f64
      %267 = arith.mulf %194, %266 : f64
      %268 = wf.map %242 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%269: f64):
        %270 = arith.mulf %269, %269 : f64
        wf.yield %270 : f64
      }
      %271 = wf.reduce add %268 : tensor<?xf64>
      %272 = math.sqrt %271 : f64
      %273 = arith.mulf %192, %272 : f64
      %274 = arith.maximumf %267, %273 : f64
      %275 = arith.extui %261 : i1 to i64
      %276 = arith.subi %211, %275 : i64
      %277 = arith.cmpf olt, %274, %212 : f64
      %278 = arith.select %277, %274, %212 : f64
      %279 = arith.mulf %260, %278 : f64
      %280 = arith.cmpf ole, %274, %279 : f64
      %281 = arith.andi %261, %280 : i1
      %282 = arith.cmpf ogt, %274, %188 : f64
      %283 = arith.andi %281, %282 : i1
      %284 = arith.cmpi sgt, %276, %6 : i64
      %285 = arith.andi %283, %284 : i1
      %286 = arith.xori %280, %0 : i1
      scf.yield %285, %276, %278, %286, %250, %238, %255, %230 : i1, i64, f64, i1, f64, tensor<?xf64>, tensor<?xf64>, tensor<?xf64>
    }
    %287 = arith.divf %10, %153 : f64
    %288 = wf.map %209 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%289: f64):
      %290 = arith.mulf %289, %287 : f64
      wf.yield %290 : f64
    }
    %291 = wf.map %288 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%292: f64):
      %293 = arith.mulf %292, %97 : f64
      wf.yield %293 : f64
    }
    %294 = wf.map %111, %291 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%295: f64, %296: f64):
      %297 = arith.addf %295, %296 : f64
      wf.yield %297 : f64
    }
    %298 = wf.map %294 : tensor<?xf64> -> tensor<?xi1> {
    ^bb0(%299: f64):
      %300 = math.isfinite %299 : f64
      wf.yield %300 : i1
    }
    %301 = wf.map %298, %294, %111 : tensor<?xi1>, tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%302: i1, %303: f64, %304: f64):
      %305 = arith.select %302, %303, %304 : f64
      wf.yield %305 : f64
    }
    %306 = wf.map %111, %301 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%307: f64, %308: f64):
      %309 = arith.select %205, %307, %308 : f64
      wf.yield %309 : f64
    }
    %310 = arith.divf %145, %99 : f64
    %311 = arith.cmpf olt, %204, %310 : f64
    %312 = arith.andi %205, %311 : i1
    %313 = arith.mulf %88, %204 : f64
    %314 = arith.select %312, %313, %35 : f64
    %315 = arith.subi %190, %203 : i64
    %316 = arith.addi %112, %9 : i64
    %317 = arith.addi %113, %315 : i64
    scf.yield %184, %306, %316, %317, %314, %166, %170, %171, %172, %177 : i1, tensor<?xf64>, i64, i64, f64, tensor<?xf64>, f64, f64, f64, i64
  }
  return %105, %103, %106 : tensor<?xf64>, i64, f64
}

func.func @bicgstab_csr_f64(%A: !wf.matrix<csr, f64, i32>, %b: tensor<?xf64>, %x0: tensor<?xf64>, %rtol: f64, %max_iterations: i64) -> (tensor<?xf64> {wf.may_alias = [2]}, i64, f64) {
  %0 = arith.constant true
  %1 = wf.dim %A, 0 : !wf.matrix<csr, f64, i32>
  %2 = wf.dim %A, 1 : !wf.matrix<csr, f64, i32>
  %3 = arith.constant 0 : index
  %4 = tensor.dim %b, %3 : tensor<?xf64>
  %5 = tensor.dim %x0, %3 : tensor<?xf64>
  %6 = arith.index_cast %4 : index to i64
  %7 = arith.index_cast %1 : index to i64
  %8 = arith.index_cast %2 : index to i64
  %9 = arith.cmpi ne, %7, %6 : i64
  %10 = arith.cmpi ne, %8, %6 : i64
  %11 = arith.ori %9, %10 : i1
  %12 = arith.xori %11, %0 : i1
  cf.assert %12, "A must be square, with a row for each element of b"
  %13 = arith.index_cast %5 : index to i64
  %14 = arith.cmpi ne, %13, %6 : i64
  %15 = arith.xori %14, %0 : i1
  cf.assert %15, "x0 and b differ in length"
  %16 = wf.map %b : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%17: f64):
    %18 = math.absf %17 : f64
    wf.yield %18 : f64
  }
  %19 = wf.reduce max %16 : tensor<?xf64>
  %20 = arith.constant 0 : i64
  %21 = arith.constant 0.0 : f64
  %22 = arith.maximumf %21, %19 : f64
  %23 = math.sqrt %22 : f64
  %24 = arith.constant 2.2250738585072014e-308 : f64
  %25 = arith.maximumf %23, %24 : f64
  %26 = arith.bitcast %25 : f64 to i64
  %27 = arith.constant 9218868437227405312 : i64
  %28 = arith.andi %26, %27 : i64
  %29 = arith.bitcast %28 : i64 to f64
  %30 = arith.constant 1 : i64
  %31 = arith.constant 1.0 : f64
  %32 = arith.divf %31, %29 : f64
  %33 = arith.maximumf %22, %24 : f64
  %34 = arith.bitcast %33 : f64 to i64
  %35 = arith.andi %34, %27 : i64
  %36 = arith.bitcast %35 : i64 to f64
  %37 = arith.divf %31, %36 : f64
  %38 = wf.map %b : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%39: f64):
    %40 = arith.mulf %37, %39 : f64
    wf.yield %40 : f64
  }
  %41 = wf.map %38 : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%42: f64):
    %43 = arith.mulf %42, %42 : f64
    wf.yield %43 : f64
  }
  %44 = wf.reduce add %41 : tensor<?xf64>
  %45 = math.sqrt %44 : f64
  %46 = arith.divf %32, %37 : f64
  %47 = arith.mulf %45, %46 : f64
  %48 = arith.maximumf %47, %24 : f64
  %49 = arith.cmpf oeq, %22, %21 : f64
  %50 = wf.map %x0 : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%51: f64):
    %52 = arith.select %49, %21, %51 : f64
    wf.yield %52 : f64
  }
  %53 = arith.mulf %32, %21 : f64
  %54 = arith.divf %53, %48 : f64
  %55 = arith.maximumf %rtol, %54 : f64
  %56 = arith.cmpi eq, %2, %5 : index
  cf.assert %56, "shapes (?, ?) and (?,) are not aligned"
  %57 = arith.cmpi eq, %1, %4 : index
  cf.assert %57, "operands could not be broadcast together with shapes (?,) (?,)"
  %58 = arith.constant 0x7FF0000000000000 : f64
  %59 = arith.constant 4 : i64
  %60 = arith.constant 2.0 : f64
  %61 = arith.divf %55, %60 : f64
  %62 = arith.constant 1.7763568394002505e-15 : f64
  %63 = arith.constant 2685821657736338717 : i64
  %64 = arith.constant 32 : i64
  %65 = arith.constant 1.0842021724855044e-19 : f64
  %66 = arith.cmpi eq, %2, %4 : index
  cf.assert %66, "shapes (?, ?) and (?,) are not aligned"
  %67 = arith.cmpi eq, %1, %2 : index
  cf.assert %67, "shapes (?, ?) and (?,) are not aligned"
  %68 = arith.constant 4503599627370496.0 : f64
  %69 = arith.constant false
  %70 = arith.divf %31, %32 : f64
  %71 = arith.cmpi eq, %4, %5 : index
  cf.assert %71, "operands could not be broadcast together with shapes (?,) (?,)"
  %72 = arith.constant 4.0 : f64
  %73 = arith.constant 40 : i64
  %74, %75, %76, %77, %78, %79, %80, %81, %82, %83 = scf.while (%84 = %0, %85 = %50, %86 = %20, %87 = %20, %88 = %21, %89 = %50, %90 = %58, %91 = %58, %92 = %58, %93 = %20) : (i1, tensor<?xf64>, i64, i64, f64, tensor<?xf64>, f64, f64, f64, i64) -> (i1, tensor<?xf64>, i64, i64, f64, tensor<?xf64>, f64, f64, f64, i64) {
    scf.condition(%84) %84, %85, %86, %87, %88, %89, %90, %91, %92, %93 : i1, tensor<?xf64>, i64, i64, f64, tensor<?xf64>, f64, f64, f64, i64
  } do {
  ^bb0(%84: i1, %85: tensor<?xf64>, %86: i64, %87: i64, %88: f64, %89: tensor<?xf64>, %90: f64, %91: f64, %92: f64, %93: i64):
    %94 = wf.map %b : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%95: f64):
      %96 = arith.mulf %32, %95 : f64
      wf.yield %96 : f64
    }
    %97 = wf.map %85 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%98: f64):
      %99 = arith.mulf %32, %98 : f64
      wf.yield %99 : f64
    }
    %100 = wf.spmv %A, %97 : !wf.matrix<csr, f64, i32>, tensor<?xf64>
    %101 = wf.map %94, %100 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%102: f64, %103: f64):
      %104 = arith.subf %102, %103 : f64
      wf.yield %104 : f64
    }
    %105 = wf.map %101 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%106: f64):
      %107 = math.absf %106 : f64
      wf.yield %107 : f64
    }
    %108 = wf.nrm2 %105 : tensor<?xf64>
    %109 = wf.map %101 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%110: f64):
      %111 = math.absf %110 : f64
      wf.yield %111 : f64
    }
    %112 = wf.nrm2 %109 : tensor<?xf64>
    %113 = arith.divf %108, %48 : f64
    %114 = math.sqrt %108 : f64
    %115 = math.sqrt %112 : f64
    %116 = arith.mulf %114, %115 : f64
    %117 = arith.maximumf %116, %24 : f64
    %118 = arith.bitcast %117 : f64 to i64
    %119 = arith.andi %118, %27 : i64
    %120 = arith.bitcast %119 : i64 to f64
    %121 = arith.divf %31, %120 : f64
    %122 = wf.map %101 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%123: f64):
      %124 = arith.mulf %121, %123 : f64
      wf.yield %124 : f64
    }
    %125 = arith.cmpi eq, %86, %20 : i64
    %126 = arith.maximumf %92, %55 : f64
    %127 = arith.cmpf ole, %113, %126 : f64
    %128 = arith.cmpf olt, %113, %91 : f64
    %129 = arith.andi %128, %127 : i1
    %130 = arith.ori %125, %129 : i1
    %131 = wf.map %85, %89 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%132: f64, %133: f64):
      %134 = arith.select %130, %132, %133 : f64
      wf.yield %134 : f64
    }
    %135 = arith.select %130, %113, %90 : f64
    %136 = arith.select %130, %113, %91 : f64
    %137 = arith.select %125, %113, %92 : f64
    %138 = arith.divf %91, %60 : f64
    %139 = arith.cmpf olt, %113, %138 : f64
    %140 = arith.andi %130, %139 : i1
    %141 = arith.addi %93, %30 : i64
    %142 = arith.select %140, %20, %141 : i64
    %143 = math.isfinite %113 : f64
    %144 = arith.cmpi slt, %142, %59 : i64
    %145 = arith.andi %143, %144 : i1
    %146 = arith.cmpf ogt, %136, %55 : f64
    %147 = arith.andi %146, %145 : i1
    %148 = arith.cmpi slt, %87, %max_iterations : i64
    %149 = arith.andi %147, %148 : i1
    %150 = arith.select %125, %55, %61 : f64
    %151 = arith.mulf %62, %113 : f64
    %152 = arith.maximumf %88, %151 : f64
    %153 = arith.maximumf %150, %152 : f64
    %154 = arith.subi %max_iterations, %87 : i64
    %155 = arith.select %149, %154, %20 : i64
    %156 = arith.mulf %121, %48 : f64
    %157 = arith.divf %31, %156 : f64
    %158 = tensor.generate %4 {
    ^bb0(%159: index):
      %160 = arith.index_cast %159 : index to i64
      tensor.yield %160 : i64
    } : tensor<?xi64>
    %161 = wf.map %158 : tensor<?xi64> -> tensor<?xi64> {
    ^bb0(%162: i64):
      %163 = arith.muli %162, %30 : i64
      wf.yield %163 : i64
    }
    %164 = wf.map %161 : tensor<?xi64> -> tensor<?xi64> {
    ^bb0(%165: i64):
      %166 = arith.addi %165, %20 : i64
      wf.yield %166 : i64
    }
    %167 = arith.shli %86, %73 : i64
    %168 = wf.map %164 : tensor<?xi64> -> tensor<?xi64> {
    ^bb0(%169: i64):
      %170 = arith.addi %169, %167 : i64
      wf.yield %170 : i64
    }
    %171 = wf.map %168 : tensor<?xi64> -> tensor<?xi64> {
    ^bb0(%172: i64):
      %173 = arith.muli %172, %63 : i64
      wf.yield %173 : i64
    }
    %174 = wf.map %171 : tensor<?xi64> -> tensor<?xi64> {
    ^bb0(%175: i64):
      %176 = arith.shrsi %175, %64 : i64
      wf.yield %176 : i64
    }
    %177 = wf.map %171, %174 : tensor<?xi64>, tensor<?xi64> -> tensor<?xi64> {
    ^bb0(%178: i64, %179: i64):
      %180 = arith.xori %178, %179 : i64
      wf.yield %180 : i64
    }
    %181 = wf.map %177 : tensor<?xi64> -> tensor<?xi64> {
    ^bb0(%182: i64):
      %183 = arith.muli %182, %63 : i64
      wf.yield %183 : i64
    }
    %184 = wf.map %181 : tensor<?xi64> -> tensor<?xf64> {
    ^bb0(%185: i64):
      %186 = arith.sitofp %185 : i64 to f64
      %187 = arith.mulf %186, %65 : f64
      wf.yield %187 : f64
    }
    %188 = wf.map %122, %184 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%189: f64, %190: f64):
      %191 = arith.select %125, %189, %190 : f64
      wf.yield %191 : f64
    }
    %192 = tensor.splat %21[%4] : tensor<?xf64>
    %193 = wf.map %188, %122 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%194: f64, %195: f64):
      %196 = arith.mulf %194, %195 : f64
      wf.yield %196 : f64
    }
    %197 = wf.reduce add %193 : tensor<?xf64>
    %198 = arith.cmpi sgt, %155, %20 : i64
    %199, %200, %201, %202, %203, %204, %205, %206 = scf.while (%207 = %198, %208 = %155, %209 = %113, %210 = %69, %211 = %197, %212 = %122, %213 = %122, %214 = %192) : (i1, i64, f64, i1, f64, tensor<?xf64>, tensor<?xf64>, tensor<?xf64>) -> (i1, i64, f64, i1, f64, tensor<?xf64>, tensor<?xf64>, tensor<?xf64>) {
      scf.condition(%207) %207, %208, %209, %210, %211, %212, %213, %214 : i1, i64, f64, i1, f64, tensor<?xf64>, tensor<?xf64>, tensor<?xf64>
    } do {
    ^bb0(%207: i1, %208: i64, %209: f64, %210: i1, %211: f64, %212: tensor<?xf64>, %213: tensor<?xf64>, %214: tensor<?xf64>):
      %215 = wf.spmv %A, %213 : !wf.matrix<csr, f64, i32>, tensor<?xf64>
      %216 = wf.map %188, %215 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%217: f64, %218: f64):
        %219 = arith.mulf %217, %218 : f64
        wf.yield %219 : f64
      }
      %220 = wf.reduce add %216 : tensor<?xf64>
      %221 = arith.divf %211, %220 : f64
      %222 = math.isfinite %221 : f64
      %223 = arith.select %222, %221, %21 : f64
      %224 = arith.negf %223 : f64
      %225 = wf.map %215 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%226: f64):
        %227 = arith.mulf %224, %226 : f64
        wf.yield %227 : f64
      }
      %228 = wf.map %225, %212 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%229: f64, %230: f64):
        %231 = arith.addf %229, %230 : f64
        wf.yield %231 : f64
      }
      %232 = wf.spmv %A, %228 : !wf.matrix<csr, f64, i32>, tensor<?xf64>
      %233 = wf.map %232 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%234: f64):
        %235 = arith.mulf %223, %234 : f64
        wf.yield %235 : f64
      }
      %236 = wf.map %233, %228 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%237: f64, %238: f64):
        %239 = arith.mulf %237, %238 : f64
        wf.yield %239 : f64
      }
      %240 = wf.reduce add %236 : tensor<?xf64>
      %241 = wf.map %233 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%242: f64):
        %243 = arith.mulf %242, %242 : f64
        wf.yield %243 : f64
      }
      %244 = wf.reduce add %241 : tensor<?xf64>
      %245 = arith.divf %240, %244 : f64
      %246 = math.isfinite %245 : f64
      %247 = arith.select %246, %245, %21 : f64
      %248 = arith.cmpf oeq, %247, %21 : f64
      %249 = arith.select %248, %31, %247 : f64
      %250 = arith.mulf %249, %223 : f64
      %251 = wf.map %213 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%252: f64):
        %253 = arith.mulf %223, %252 : f64
        wf.yield %253 : f64
      }
      %254 = wf.map %251, %214 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%255: f64, %256: f64):
        %257 = arith.addf %255, %256 : f64
        wf.yield %257 : f64
      }
      %258 = wf.map %228 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%259: f64):
        %260 = arith.mulf %250, %259 : f64
        wf.yield %260 : f64
      }
      %261 = wf.map %258, %254 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%262: f64, %263: f64):
        %264 = arith.addf %262, %263 : f64
        wf.yield %264 : f64
      }
      %265 = arith.negf %250 : f64
      %266 = wf.map %232 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%267: f64):
        %268 = arith.mulf %265, %267 : f64
        wf.yield %268 : f64
      }
      %269 = wf.map %266, %228 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%270: f64, %271: f64):
        %272 = arith.addf %270, %271 : f64
        wf.yield %272 : f64
      }
      %273 = wf.map %188, %269 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%274: f64, %275: f64):
        %276 = arith.mulf %274, %275 : f64
        wf.yield %276 : f64
      }
      %277 = wf.reduce add %273 : tensor<?xf64>
      %278 = arith.divf %277, %211 : f64
      %279 = arith.divf %278, %249 : f64
      %280 = wf.map %215 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%281: f64):
        %282 = arith.mulf %265, %281 : f64
        wf.yield %282 : f64
      }
      %283 = wf.map %280, %213 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%284: f64, %285: f64):
        %286 = arith.addf %284, %285 : f64
        wf.yield %286 : f64
      }
      %287 = wf.map %283 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%288: f64):
        %289 = arith.mulf %279, %288 : f64
        wf.yield %289 : f64
      }
      %290 = wf.map %287, %269 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%291: f64, %292: f64):
        %293 = arith.addf %291, %292 : f64
        wf.yield %293 : f64
      }
      %294 = arith.cmpf une, %223, %21 : f64
      %295 = wf.map %269 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%296: f64):
        %297 = arith.mulf %296, %296 : f64
        wf.yield %297 : f64
      }
      %298 = wf.reduce add %295 : tensor<?xf64>
      %299 = math.sqrt %298 : f64
      %300 = arith.mulf %157, %299 : f64
      %301 = arith.extui %294 : i1 to i64
      %302 = arith.subi %208, %301 : i64
      %303 = arith.cmpf olt, %300, %209 : f64
      %304 = arith.select %303, %300, %209 : f64
      %305 = arith.mulf %68, %304 : f64
      %306 = arith.cmpf ole, %300, %305 : f64
      %307 = arith.andi %294, %306 : i1
      %308 = arith.cmpf ogt, %300, %153 : f64
      %309 = arith.andi %307, %308 : i1
      %310 = arith.cmpi sgt, %302, %20 : i64
      %311 = arith.andi %309, %310 : i1
      %312 = arith.xori %306, %0 : i1
      scf.yield %311, %302, %304, %312, %277, %269, %290, %261 : i1, i64, f64, i1, f64, tensor<?xf64>, tensor<?xf64>, tensor<?xf64>
    }
    %313 = arith.divf %31, %121 : f64
    %314 = wf.map %206 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%315: f64):
      %316 = arith.mulf %315, %313 : f64
      wf.yield %316 : f64
    }
    %317 = wf.map %314 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%318: f64):
      %319 = arith.mulf %318, %70 : f64
      wf.yield %319 : f64
    }
    %320 = wf.map %85, %317 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%321: f64, %322: f64):
      %323 = arith.addf %321, %322 : f64
      wf.yield %323 : f64
    }
    %324 = wf.map %320 : tensor<?xf64> -> tensor<?xi1> {
    ^bb0(%325: f64):
      %326 = math.isfinite %325 : f64
      wf.yield %326 : i1
    }
    %327 = wf.map %324, %320, %85 : tensor<?xi1>, tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%328: i1, %329: f64, %330: f64):
      %331 = arith.select %328, %329, %330 : f64
      wf.yield %331 : f64
    }
    %332 = wf.map %85, %327 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%333: f64, %334: f64):
      %335 = arith.select %202, %333, %334 : f64
      wf.yield %335 : f64
    }
    %336 = arith.divf %113, %72 : f64
    %337 = arith.cmpf olt, %201, %336 : f64
    %338 = arith.andi %202, %337 : i1
    %339 = arith.mulf %60, %201 : f64
    %340 = arith.select %338, %339, %21 : f64
    %341 = arith.subi %155, %200 : i64
    %342 = arith.addi %86, %30 : i64
    %343 = arith.addi %87, %341 : i64
    scf.yield %149, %332, %342, %343, %340, %131, %135, %136, %137, %142 : i1, tensor<?xf64>, i64, i64, f64, tensor<?xf64>, f64, f64, f64, i64
  }
  return %79, %77, %80 : tensor<?xf64>, i64, f64
}

func.func @cg_csr_f32(%A: !wf.matrix<csr, f32, i32>, %b: tensor<?xf32>, %x0: tensor<?xf32>, %rtol: f32, %max_iterations: i64) -> (tensor<?xf32> {wf.may_alias = [2]}, i64, f32) {
  %0 = arith.constant true
  %1 = wf.dim %A, 0 : !wf.matrix<csr, f32, i32>
  %2 = wf.dim %A, 1 : !wf.matrix<csr, f32, i32>
  %3 = arith.constant 0 : index
  %4 = tensor.dim %b, %3 : tensor<?xf32>
  %5 = tensor.dim %x0, %3 : tensor<?xf32>
  %6 = arith.index_cast %4 : index to i64
  %7 = arith.index_cast %1 : index to i64
  %8 = arith.index_cast %2 : index to i64
  %9 = arith.cmpi ne, %7, %6 : i64
  %10 = arith.cmpi ne, %8, %6 : i64
  %11 = arith.ori %9, %10 : i1
  %12 = arith.xori %11, %0 : i1
  cf.assert %12, "A must be square, with a row for each element of b"
  %13 = arith.index_cast %5 : index to i64
  %14 = arith.cmpi ne, %13, %6 : i64
  %15 = arith.xori %14, %0 : i1
  cf.assert %15, "x0 and b differ in length"
  %16 = wf.map %b : tensor<?xf32> -> tensor<?xf32> {
  ^bb0(%17: f32):
    %18 = math.absf %17 : f32
    wf.yield %18 : f32
  }
  %19 = wf.reduce max %16 : tensor<?xf32>
  %20 = arith.constant 0 : i64
  %21 = arith.constant 0.0 : f32
  %22 = arith.maximumf %21, %19 : f32
  %23 = arith.extf %22 : f32 to f64
  %24 = math.sqrt %23 : f64
  %25 = arith.constant 2.2250738585072014e-308 : f64
  %26 = arith.maximumf %24, %25 : f64
  %27 = arith.bitcast %26 : f64 to i64
  %28 = arith.constant 9218868437227405312 : i64
  %29 = arith.andi %27, %28 : i64
  %30 = arith.bitcast %29 : i64 to f64
  %31 = arith.constant 1 : i64
  %32 = arith.constant 1.0 : f64
  %33 = arith.divf %32, %30 : f64
  %34 = arith.maximumf %23, %25 : f64
  %35 = arith.bitcast %34 : f64 to i64
  %36 = arith.andi %35, %28 : i64
  %37 = arith.bitcast %36 : i64 to f64
  %38 = arith.divf %32, %37 : f64
  %39 = wf.map %b : tensor<?xf32> -> tensor<?xf64> {
  ^bb0(%40: f32):
    %41 = arith.extf %40 : f32 to f64
    wf.yield %41 : f64
  }
  %42 = wf.map %39 : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%43: f64):
    %44 = arith.mulf %38, %43 : f64
    wf.yield %44 : f64
  }
  %45 = wf.map %42 : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%46: f64):
    %47 = arith.mulf %46, %46 : f64
    wf.yield %47 : f64
  }
  %48 = wf.reduce add %45 : tensor<?xf64>
  %49 = math.sqrt %48 : f64
  %50 = arith.divf %33, %38 : f64
  %51 = arith.mulf %49, %50 : f64
  %52 = arith.maximumf %51, %25 : f64
  %53 = arith.constant 0.0 : f64
  %54 = arith.cmpf oeq, %23, %53 : f64
  %55 = wf.map %x0 : tensor<?xf32> -> tensor<?xf32> {
  ^bb0(%56: f32):
    %57 = arith.select %54, %21, %56 : f32
    wf.yield %57 : f32
  }
  %58 = arith.mulf %33, %53 : f64
  %59 = arith.divf %58, %52 : f64
  %60 = arith.extf %rtol : f32 to f64
  %61 = arith.maximumf %60, %59 : f64
  %62 = arith.cmpi eq, %2, %5 : index
  cf.assert %62, "shapes (?, ?) and (?,) are not aligned"
  %63 = arith.cmpi eq, %1, %4 : index
  cf.assert %63, "operands could not be broadcast together with shapes (?,) (?,)"
  %64 = arith.constant 0x7FF0000000000000 : f64
  %65 = arith.constant 4 : i64
  %66 = arith.constant 2.0 : f64
  %67 = arith.divf %61, %66 : f64
  %68 = arith.constant 9.5367431640625e-07 : f64
  %69 = arith.cmpi eq, %2, %4 : index
  cf.assert %69, "shapes (?, ?) and (?,) are not aligned"
  %70 = arith.constant 0.01 : f64
  %71 = arith.constant 2896.309375740099 : f64
  %72 = arith.constant 8388608.0 : f64
  %73 = arith.constant false
  %74 = arith.divf %32, %33 : f64
  %75 = arith.cmpi eq, %4, %5 : index
  cf.assert %75, "operands could not be broadcast together with shapes (?,) (?,)"
  %76 = arith.constant 4.0 : f64
  %77, %78, %79, %80, %81, %82, %83, %84, %85, %86 = scf.while (%87 = %0, %88 = %55, %89 = %20, %90 = %20, %91 = %53, %92 = %55, %93 = %64, %94 = %64, %95 = %64, %96 = %20) : (i1, tensor<?xf32>, i64, i64, f64, tensor<?xf32>, f64, f64, f64, i64) -> (i1, tensor<?xf32>, i64, i64, f64, tensor<?xf32>, f64, f64, f64, i64) {
    scf.condition(%87) %87, %88, %89, %90, %91, %92, %93, %94, %95, %96 : i1, tensor<?xf32>, i64, i64, f64, tensor<?xf32>, f64, f64, f64, i64
  } do {
  ^bb0(%87: i1, %88: tensor<?xf32>, %89: i64, %90: i64, %91: f64, %92: tensor<?xf32>, %93: f64, %94: f64, %95: f64, %96: i64):
    %97 = wf.map %b : tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%98: f32):
      %99 = arith.extf %98 : f32 to f64
      wf.yield %99 : f64
    }
    %100 = wf.map %97 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%101: f64):
      %102 = arith.mulf %33, %101 : f64
      wf.yield %102 : f64
    }
    %103 = wf.map %88 : tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%104: f32):
      %105 = arith.extf %104 : f32 to f64
      wf.yield %105 : f64
    }
    %106 = wf.map %103 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%107: f64):
      %108 = arith.mulf %33, %107 : f64
      wf.yield %108 : f64
    }
    %109 = wf.spmv %A, %106 : !wf.matrix<csr, f32, i32>, tensor<?xf64>
    %110 = wf.map %100, %109 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%111: f64, %112: f64):
      %113 = arith.subf %111, %112 : f64
      wf.yield %113 : f64
    }
    %114 = wf.map %110 : tensor<?xf64> -> tensor<?xf32> {
    ^bb0(%115: f64):
      %116 = arith.truncf %115 : f64 to f32
      wf.yield %116 : f32
    }
    %117 = wf.map %110 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%118: f64):
      %119 = math.absf %118 : f64
      wf.yield %119 : f64
    }
    %120 = wf.nrm2 %117 : tensor<?xf64>
    %121 = wf.map %114 : tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%122: f32):
      %123 = math.absf %122 : f32
      wf.yield %123 : f32
    }
    %124 = wf.nrm2 %121 : tensor<?xf32>
    %125 = arith.extf %124 : f32 to f64
    %126 = arith.divf %120, %52 : f64
    %127 = math.sqrt %120 : f64
    %128 = math.sqrt %125 : f64
    %129 = arith.mulf %127, %128 : f64
    %130 = arith.maximumf %129, %25 : f64
    %131 = arith.bitcast %130 : f64 to i64
    %132 = arith.andi %131, %28 : i64
    %133 = arith.bitcast %132 : i64 to f64
    %134 = arith.divf %32, %133 : f64
    %135 = arith.truncf %134 : f64 to f32
    %136 = wf.map %114 : tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%137: f32):
      %138 = arith.mulf %135, %137 : f32
      wf.yield %138 : f32
    }
    %139 = wf.map %114 : tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%140: f32):
      %141 = arith.mulf %135, %140 : f32
      wf.yield %141 : f32
    }
    %142 = arith.cmpi eq, %89, %20 : i64
    %143 = arith.maximumf %95, %61 : f64
    %144 = arith.cmpf ole, %126, %143 : f64
    %145 = arith.cmpf olt, %126, %94 : f64
    %146 = arith.andi %145, %144 : i1
    %147 = arith.ori %142, %146 : i1
    %148 = wf.map %88, %92 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%149: f32, %150: f32):
      %151 = arith.select %147, %149, %150 : f32
      wf.yield %151 : f32
    }
    %152 = arith.select %147, %126, %93 : f64
    %153 = arith.select %147, %126, %94 : f64
    %154 = arith.select %142, %126, %95 : f64
    %155 = arith.divf %94, %66 : f64
    %156 = arith.cmpf olt, %126, %155 : f64
    %157 = arith.andi %147, %156 : i1
    %158 = arith.addi %96, %31 : i64
    %159 = arith.select %157, %20, %158 : i64
    %160 = math.isfinite %126 : f64
    %161 = arith.cmpi slt, %159, %65 : i64
    %162 = arith.andi %160, %161 : i1
    %163 = arith.cmpf ogt, %153, %61 : f64
    %164 = arith.andi %163, %162 : i1
    %165 = arith.cmpi slt, %90, %max_iterations : i64
    %166 = arith.andi %164, %165 : i1
    %167 = arith.select %142, %61, %67 : f64
    %168 = arith.mulf %68, %126 : f64
    %169 = arith.maximumf %91, %168 : f64
    %170 = arith.maximumf %167, %169 : f64
    %171 = arith.subi %max_iterations, %90 : i64
    %172 = arith.select %166, %171, %20 : i64
    %173 = arith.mulf %134, %52 : f64
    %174 = arith.divf %32, %173 : f64
    %175 = tensor.splat %21[%4] : tensor<?xf32>
    %176 = wf.map %136, %139 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%177: f32, %178: f32):
      %179 = arith.extf %177 : f32 to f64
      %180 = arith.extf %178 : f32 to f64
      %181 = arith.mulf %179, %180 : f64
      wf.yield %181 : f64
    }
    %182 = wf.reduce add %176 : tensor<?xf64>
    %183 = arith.cmpi sgt, %172, %20 : i64
    %184, %185, %186, %187, %188, %189, %190, %191 = scf.while (%192 = %183, %193 = %172, %194 = %126, %195 = %73, %196 = %182, %197 = %136, %198 = %139, %199 = %175) : (i1, i64, f64, i1, f64, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>) -> (i1, i64, f64, i1, f64, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>) {
      scf.condition(%192) %192, %193, %194, %195, %196, %197, %198, %199 : i1, i64, f64, i1, f64, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>
    } do {
    ^bb0(%192: i1, %193: i64, %194: f64, %195: i1, %196: f64, %197: tensor<?xf32>, %198: tensor<?xf32>, %199: tensor<?xf32>):
      %200 = wf.spmv %A, %198 : !wf.matrix<csr, f32, i32>, tensor<?xf32>
      %201 = wf.map %198, %200 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf64> {
      ^bb0(%202: f32, %203: f32):
        %204 = arith.extf %202 : f32 to f64
        %205 = arith.extf %203 : f32 to f64
        %206 = arith.mulf %204, %205 : f64
        wf.yield %206 : f64
      }
      %207 = wf.reduce add %201 : tensor<?xf64>
      %208 = arith.divf %196, %207 : f64
      %209 = math.isfinite %208 : f64
      %210 = arith.select %209, %208, %53 : f64
      %211 = arith.truncf %210 : f64 to f32
      %212 = wf.map %198 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%213: f32):
        %214 = arith.mulf %211, %213 : f32
        wf.yield %214 : f32
      }
      %215 = wf.map %212, %199 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%216: f32, %217: f32):
        %218 = arith.addf %216, %217 : f32
        wf.yield %218 : f32
      }
      %219 = arith.negf %210 : f64
      %220 = arith.truncf %219 : f64 to f32
      %221 = wf.map %200 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%222: f32):
        %223 = arith.mulf %220, %222 : f32
        wf.yield %223 : f32
      }
      %224 = wf.map %221, %197 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%225: f32, %226: f32):
        %227 = arith.addf %225, %226 : f32
        wf.yield %227 : f32
      }
      %228 = wf.map %224 : tensor<?xf32> -> tensor<?xf64> {
      ^bb0(%229: f32):
        %230 = arith.extf %229 : f32 to f64
        %231 = arith.mulf %230, %230 : f64
        wf.yield %231 : f64
      }
      %232 = wf.reduce add %228 : tensor<?xf64>
      %233 = arith.divf %232, %196 : f64
      %234 = arith.truncf %233 : f64 to f32
      %235 = wf.map %198 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%236: f32):
        %237 = arith.mulf %234, %236 : f32
        wf.yield %237 : f32
      }
      %238 = wf.map %235, %224 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%239: f32, %240: f32):
        %241 = arith.addf %239, %240 : f32
        wf.yield %241 : f32
      }
      %242 = arith.cmpf olt, %194, %70 : f64
      %243 = arith.select %242, %71, %72 : f64
      %244 = arith.cmpf une, %210, %53 : f64
      %245 = wf.map %224 : tensor<?xf32> -> tensor<?xf64> {
      ^bb0(%246: f32):
        %247 = arith.extf %246 : f32 to f64
        %248 = arith.mulf %247, %247 : f64
        wf.yield %248 : f64
      }
      %249 = wf.reduce add %245 : tensor<?xf64>
      %250 = math.sqrt %249 : f64
      %251 = arith.mulf %174, %250 : f64
      %252 = arith.extui %244 : i1 to i64
      %253 = arith.subi %193, %252 : i64
      %254 = arith.cmpf olt, %251, %194 : f64
      %255 = arith.select %254, %251, %194 : f64
      %256 = arith.mulf %243, %255 : f64
      %257 = arith.cmpf ole, %251, %256 : f64
      %258 = arith.andi %244, %257 : i1
      %259 = arith.cmpf ogt, %251, %170 : f64
      %260 = arith.andi %258, %259 : i1
      %261 = arith.cmpi sgt, %253, %20 : i64
      %262 = arith.andi %260, %261 : i1
      %263 = arith.xori %257, %0 : i1
      scf.yield %262, %253, %255, %263, %232, %224, %238, %215 : i1, i64, f64, i1, f64, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>
    }
    %264 = wf.map %191 : tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%265: f32):
      %266 = arith.extf %265 : f32 to f64
      wf.yield %266 : f64
    }
    %267 = arith.divf %32, %134 : f64
    %268 = wf.map %264 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%269: f64):
      %270 = arith.mulf %269, %267 : f64
      wf.yield %270 : f64
    }
    %271 = wf.map %268 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%272: f64):
      %273 = arith.mulf %272, %74 : f64
      wf.yield %273 : f64
    }
    %274 = wf.map %88 : tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%275: f32):
      %276 = arith.extf %275 : f32 to f64
      wf.yield %276 : f64
    }
    %277 = wf.map %274, %271 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%278: f64, %279: f64):
      %280 = arith.addf %278, %279 : f64
      wf.yield %280 : f64
    }
    %281 = wf.map %277 : tensor<?xf64> -> tensor<?xf32> {
    ^bb0(%282: f64):
      %283 = arith.truncf %282 : f64 to f32
      wf.yield %283 : f32
    }
    %284 = wf.map %281 : tensor<?xf32> -> tensor<?xi1> {
    ^bb0(%285: f32):
      %286 = math.isfinite %285 : f32
      wf.yield %286 : i1
    }
    %287 = wf.map %284, %281, %88 : tensor<?xi1>, tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%288: i1, %289: f32, %290: f32):
      %291 = arith.select %288, %289, %290 : f32
      wf.yield %291 : f32
    }
    %292 = wf.map %88, %287 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%293: f32, %294: f32):
      %295 = arith.select %187, %293, %294 : f32
      wf.yield %295 : f32
    }
    %296 = arith.divf %126, %76 : f64
    %297 = arith.cmpf olt, %186, %296 : f64
    %298 = arith.andi %187, %297 : i1
    %299 = arith.mulf %66, %186 : f64
    %300 = arith.select %298, %299, %53 : f64
    %301 = arith.subi %172, %185 : i64
    %302 = arith.addi %89, %31 : i64
    %303 = arith.addi %90, %301 : i64
    scf.yield %166, %292, %302, %303, %300, %148, %152, %153, %154, %159 : i1, tensor<?xf32>, i64, i64, f64, tensor<?xf32>, f64, f64, f64, i64
  }
  %304 = arith.truncf %83 : f64 to f32
  return %82, %80, %304 : tensor<?xf32>, i64, f32
}

func.func @pcg_csr_f32(%A: !wf.matrix<csr, f32, i32>, %b: tensor<?xf32>, %x0: tensor<?xf32>, %rtol: f32, %max_iterations: i64) -> (tensor<?xf32> {wf.may_alias = [2]}, i64, f32) {
  %0 = arith.constant true
  %1 = wf.dim %A, 0 : !wf.matrix<csr, f32, i32>
  %2 = wf.dim %A, 1 : !wf.matrix<csr, f32, i32>
  %3 = arith.constant 0 : index
  %4 = tensor.dim %b, %3 : tensor<?xf32>
  %5 = tensor.dim %x0, %3 : tensor<?xf32>
  %6 = arith.constant 0 : i64
  %7 = arith.minsi %1, %2 : index
  %8 = wf.diagonal %A : !wf.matrix<csr, f32, i32>
  %9 = arith.constant 1 : i64
  %10 = arith.constant 1.0 : f32
  %11 = wf.map %8 : tensor<?xf32> -> tensor<?xf32> {
  ^bb0(%12: f32):
    %13 = arith.divf %10, %12 : f32
    wf.yield %13 : f32
  }
  %14 = wf.map %11 : tensor<?xf32> -> tensor<?xi1> {
  ^bb0(%15: f32):
    %16 = math.isfinite %15 : f32
    wf.yield %16 : i1
  }
  %17 = wf.map %14, %11 : tensor<?xi1>, tensor<?xf32> -> tensor<?xf32> {
  ^bb0(%18: i1, %19: f32):
    %20 = arith.select %18, %19, %10 : f32
    wf.yield %20 : f32
  }
  %21 = arith.index_cast %4 : index to i64
  %22 = arith.index_cast %1 : index to i64
  %23 = arith.index_cast %2 : index to i64
  %24 = arith.cmpi ne, %22, %21 : i64
  %25 = arith.cmpi ne, %23, %21 : i64
  %26 = arith.ori %24, %25 : i1
  %27 = arith.xori %26, %0 : i1
  cf.assert %27, "A must be square, with a row for each element of b"
  %28 = arith.index_cast %5 : index to i64
  %29 = arith.cmpi ne, %28, %21 : i64
  %30 = arith.xori %29, %0 : i1
  cf.assert %30, "x0 and b differ in length"
  %31 = wf.map %b : tensor<?xf32> -> tensor<?xf32> {
  ^bb0(%32: f32):
    %33 = math.absf %32 : f32
    wf.yield %33 : f32
  }
  %34 = wf.reduce max %31 : tensor<?xf32>
  %35 = arith.constant 0.0 : f32
  %36 = arith.maximumf %35, %34 : f32
  %37 = arith.extf %36 : f32 to f64
  %38 = math.sqrt %37 : f64
  %39 = arith.constant 2.2250738585072014e-308 : f64
  %40 = arith.maximumf %38, %39 : f64
  %41 = arith.bitcast %40 : f64 to i64
  %42 = arith.constant 9218868437227405312 : i64
  %43 = arith.andi %41, %42 : i64
  %44 = arith.bitcast %43 : i64 to f64
  %45 = arith.constant 1.0 : f64
  %46 = arith.divf %45, %44 : f64
  %47 = arith.maximumf %37, %39 : f64
  %48 = arith.bitcast %47 : f64 to i64
  %49 = arith.andi %48, %42 : i64
  %50 = arith.bitcast %49 : i64 to f64
  %51 = arith.divf %45, %50 : f64
  %52 = wf.map %b : tensor<?xf32> -> tensor<?xf64> {
  ^bb0(%53: f32):
    %54 = arith.extf %53 : f32 to f64
    wf.yield %54 : f64
  }
  %55 = wf.map %52 : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%56: f64):
    %57 = arith.mulf %51, %56 : f64
    wf.yield %57 : f64
  }
  %58 = wf.map %55 : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%59: f64):
    %60 = arith.mulf %59, %59 : f64
    wf.yield %60 : f64
  }
  %61 = wf.reduce add %58 : tensor<?xf64>
  %62 = math.sqrt %61 : f64
  %63 = arith.divf %46, %51 : f64
  %64 = arith.mulf %62, %63 : f64
  %65 = arith.maximumf %64, %39 : f64
  %66 = wf.map %b : tensor<?xf32> -> tensor<?xf64> {
  ^bb0(%67: f32):
    %68 = arith.extf %67 : f32 to f64
    wf.yield %68 : f64
  }
  %69 = wf.map %66 : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%70: f64):
    %71 = arith.mulf %46, %70 : f64
    wf.yield %71 : f64
  }
  %72 = wf.map %69 : tensor<?xf64> -> tensor<?xf32> {
  ^bb0(%73: f64):
    %74 = arith.truncf %73 : f64 to f32
    wf.yield %74 : f32
  }
  %75 = arith.cmpi eq, %4, %7 : index
  cf.assert %75, "operands could not be broadcast together with shapes (?,) (?,)"
  %76 = wf.map %17, %72 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
  ^bb0(%77: f32, %78: f32):
    %79 = arith.mulf %77, %78 : f32
    wf.yield %79 : f32
  }
  %80 = arith.index_cast %7 : index to i64
  %81 = arith.cmpi ne, %80, %21 : i64
  %82 = arith.xori %81, %0 : i1
  cf.assert %82, "M must return a vector as long as its argument"
  %83 = wf.map %76 : tensor<?xf32> -> tensor<?xf32> {
  ^bb0(%84: f32):
    %85 = math.absf %84 : f32
    wf.yield %85 : f32
  }
  %86 = wf.nrm2 %83 : tensor<?xf32>
  %87 = arith.extf %86 : f32 to f64
  %88 = arith.maximumf %87, %39 : f64
  %89 = arith.constant 0.0 : f64
  %90 = arith.cmpf oeq, %37, %89 : f64
  %91 = wf.map %x0 : tensor<?xf32> -> tensor<?xf32> {
  ^bb0(%92: f32):
    %93 = arith.select %90, %35, %92 : f32
    wf.yield %93 : f32
  }
  %94 = arith.mulf %46, %89 : f64
  %95 = arith.divf %94, %65 : f64
  %96 = arith.extf %rtol : f32 to f64
  %97 = arith.maximumf %96, %95 : f64
  %98 = arith.cmpi eq, %2, %5 : index
  cf.assert %98, "shapes (?, ?) and (?,) are not aligned"
  %99 = arith.cmpi eq, %1, %4 : index
  cf.assert %99, "operands could not be broadcast together with shapes (?,) (?,)"
  %100 = arith.constant 0x7FF0000000000000 : f64
  %101 = arith.constant 4 : i64
  %102 = arith.constant 2.0 : f64
  %103 = arith.divf %97, %102 : f64
  %104 = arith.constant 9.5367431640625e-07 : f64
  %105 = arith.cmpi eq, %2, %7 : index
  cf.assert %105, "shapes (?, ?) and (?,) are not aligned"
  %106 = arith.cmpi eq, %1, %7 : index
  cf.assert %106, "operands could not be broadcast together with shapes (?,) (?,)"
  %107 = arith.constant 0.01 : f64
  %108 = arith.constant 2896.309375740099 : f64
  %109 = arith.constant 8388608.0 : f64
  %110 = arith.constant false
  %111 = arith.divf %45, %46 : f64
  %112 = arith.cmpi eq, %4, %5 : index
  cf.assert %112, "operands could not be broadcast together with shapes (?,) (?,)"
  %113 = arith.constant 4.0 : f64
  %114, %115, %116, %117, %118, %119, %120, %121, %122, %123 = scf.while (%124 = %0, %125 = %91, %126 = %6, %127 = %6, %128 = %89, %129 = %91, %130 = %100, %131 = %100, %132 = %100, %133 = %6) : (i1, tensor<?xf32>, i64, i64, f64, tensor<?xf32>, f64, f64, f64, i64) -> (i1, tensor<?xf32>, i64, i64, f64, tensor<?xf32>, f64, f64, f64, i64) {
    scf.condition(%124) %124, %125, %126, %127, %128, %129, %130, %131, %132, %133 : i1, tensor<?xf32>, i64, i64, f64, tensor<?xf32>, f64, f64, f64, i64
  } do {
  ^bb0(%124: i1, %125: tensor<?xf32>, %126: i64, %127: i64, %128: f64, %129: tensor<?xf32>, %130: f64, %131: f64, %132: f64, %133: i64):
    %134 = wf.map %b : tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%135: f32):
      %136 = arith.extf %135 : f32 to f64
      wf.yield %136 : f64
    }
    %137 = wf.map %134 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%138: f64):
      %139 = arith.mulf %46, %138 : f64
      wf.yield %139 : f64
    }
    %140 = wf.map %125 : tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%141: f32):
      %142 = arith.extf %141 : f32 to f64
      wf.yield %142 : f64
    }
    %143 = wf.map %140 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%144: f64):
      %145 = arith.mulf %46, %144 : f64
      wf.yield %145 : f64
    }
    %146 = wf.spmv %A, %143 : !wf.matrix<csr, f32, i32>, tensor<?xf64>
    %147 = wf.map %137, %146 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%148: f64, %149: f64):
      %150 = arith.subf %148, %149 : f64
      wf.yield %150 : f64
    }
    %151 = wf.map %147 : tensor<?xf64> -> tensor<?xf32> {
    ^bb0(%152: f64):
      %153 = arith.truncf %152 : f64 to f32
      wf.yield %153 : f32
    }
    %154 = wf.map %17, %151 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%155: f32, %156: f32):
      %157 = arith.mulf %155, %156 : f32
      wf.yield %157 : f32
    }
    %158 = wf.map %147 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%159: f64):
      %160 = math.absf %159 : f64
      wf.yield %160 : f64
    }
    %161 = wf.nrm2 %158 : tensor<?xf64>
    %162 = wf.map %154 : tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%163: f32):
      %164 = math.absf %163 : f32
      wf.yield %164 : f32
    }
    %165 = wf.nrm2 %162 : tensor<?xf32>
    %166 = arith.extf %165 : f32 to f64
    %167 = arith.divf %161, %65 : f64
    %168 = arith.divf %166, %88 : f64
    %169 = arith.maximumf %167, %168 : f64
    %170 = math.sqrt %161 : f64
    %171 = math.sqrt %166 : f64
    %172 = arith.mulf %170, %171 : f64
    %173 = arith.maximumf %172, %39 : f64
    %174 = arith.bitcast %173 : f64 to i64
    %175 = arith.andi %174, %42 : i64
    %176 = arith.bitcast %175 : i64 to f64
    %177 = arith.divf %45, %176 : f64
    %178 = arith.truncf %177 : f64 to f32
    %179 = wf.map %151 : tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%180: f32):
      %181 = arith.mulf %178, %180 : f32
      wf.yield %181 : f32
    }
    %182 = wf.map %154 : tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%183: f32):
      %184 = arith.mulf %178, %183 : f32
      wf.yield %184 : f32
    }
    %185 = arith.cmpi eq, %126, %6 : i64
    %186 = arith.maximumf %132, %97 : f64
    %187 = arith.cmpf ole, %167, %186 : f64
    %188 = arith.cmpf olt, %169, %131 : f64
    %189 = arith.andi %188, %187 : i1
    %190 = arith.ori %185, %189 : i1
    %191 = wf.map %125, %129 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%192: f32, %193: f32):
      %194 = arith.select %190, %192, %193 : f32
      wf.yield %194 : f32
    }
    %195 = arith.select %190, %167, %130 : f64
    %196 = arith.select %190, %169, %131 : f64
    %197 = arith.select %185, %167, %132 : f64
    %198 = arith.divf %131, %102 : f64
    %199 = arith.cmpf olt, %169, %198 : f64
    %200 = arith.andi %190, %199 : i1
    %201 = arith.addi %133, %9 : i64
    %202 = arith.select %200, %6, %201 : i64
    %203 = math.isfinite %169 : f64
    %204 = arith.cmpi slt, %202, %101 : i64
    %205 = arith.andi %203, %204 : i1
    %206 = arith.cmpf ogt, %196, %97 : f64
    %207 = arith.andi %206, %205 : i1
    %208 = arith.cmpi slt, %127, %max_iterations : i64
    %209 = arith.andi %207, %208 : i1
    %210 = arith.select %185, %97, %103 : f64
    %211 = arith.mulf %104, %169 : f64
    %212 = arith.maximumf %128, %211 : f64
    %213 = arith.maximumf %210, %212 : f64
    %214 = arith.subi %max_iterations, %127 : i64
    %215 = arith.select %209, %214, %6 : i64
    %216 = arith.mulf %177, %88 : f64
    %217 = arith.divf %45, %216 : f64
    %218 = arith.mulf %177, %65 : f64
    %219 = arith.divf %45, %218 : f64
    %220 = tensor.splat %35[%4] : tensor<?xf32>
    %221 = wf.map %179, %182 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%222: f32, %223: f32):
      %224 = arith.extf %222 : f32 to f64
      %225 = arith.extf %223 : f32 to f64
      %226 = arith.mulf %224, %225 : f64
      wf.yield %226 : f64
    }
    %227 = wf.reduce add %221 : tensor<?xf64>
    %228 = arith.cmpi sgt, %215, %6 : i64
    %229, %230, %231, %232, %233, %234, %235, %236 = scf.while (%237 = %228, %238 = %215, %239 = %169, %240 = %110, %241 = %227, %242 = %179, %243 = %182, %244 = %220) : (i1, i64, f64, i1, f64, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>) -> (i1, i64, f64, i1, f64, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>) {
      scf.condition(%237) %237, %238, %239, %240, %241, %242, %243, %244 : i1, i64, f64, i1, f64, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>
    } do {
    ^bb0(%237: i1, %238: i64, %239: f64, %240: i1, %241: f64, %242: tensor<?xf32>, %243: tensor<?xf32>, %244: tensor<?xf32>):
      %245 = wf.spmv %A, %243 : !wf.matrix<csr, f32, i32>, tensor<?xf32>
      %246 = wf.map %243, %245 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf64> {
      ^bb0(%247: f32, %248: f32):
        %249 = arith.extf %247 : f32 to f64
        %250 = arith.extf %248 : f32 to f64
        %251 = arith.mulf %249, %250 : f64
        wf.yield %251 : f64
      }
      %252 = wf.reduce add %246 : tensor<?xf64>
      %253 = arith.divf %241, %252 : f64
      %254 = math.isfinite %253 : f64
      %255 = arith.select %254, %253, %89 : f64
      %256 = arith.truncf %255 : f64 to f32
      %257 = wf.map %243 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%258: f32):
        %259 = arith.mulf %256, %258 : f32
        wf.yield %259 : f32
      }
      %260 = wf.map %257, %244 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%261: f32, %262: f32):
        %263 = arith.addf %261, %262 : f32
        wf.yield %263 : f32
      }
      %264 = arith.negf %255 : f64
      %265 = arith.truncf %264 : f64 to f32
      %266 = wf.map %245 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%267: f32):
        %268 = arith.mulf %265, %267 : f32
        wf.yield %268 : f32
      }
      %269 = wf.map %266, %242 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%270: f32, %271: f32):
        %272 = arith.addf %270, %271 : f32
        wf.yield %272 : f32
      }
      %273 = wf.map %17, %269 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%274: f32, %275: f32):
        %276 = arith.mulf %274, %275 : f32
        wf.yield %276 : f32
      }
      %277 = wf.map %269, %273 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf64> {
      ^bb0(%278: f32, %279: f32):
        %280 = arith.extf %278 : f32 to f64
        %281 = arith.extf %279 : f32 to f64
        %282 = arith.mulf %280, %281 : f64
        wf.yield %282 : f64
      }
      %283 = wf.reduce add %277 : tensor<?xf64>
      %284 = arith.divf %283, %241 : f64
      %285 = arith.truncf %284 : f64 to f32
      %286 = wf.map %243 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%287: f32):
        %288 = arith.mulf %285, %287 : f32
        wf.yield %288 : f32
      }
      %289 = wf.map %286, %273 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%290: f32, %291: f32):
        %292 = arith.addf %290, %291 : f32
        wf.yield %292 : f32
      }
      %293 = arith.cmpf olt, %239, %107 : f64
      %294 = arith.select %293, %108, %109 : f64
      %295 = arith.cmpf une, %255, %89 : f64
      %296 = wf.map %269 : tensor<?xf32> -> tensor<?xf64> {
      ^bb0(%297: f32):
        %298 = arith.extf %297 : f32 to f64
        %299 = arith.mulf %298, %298 : f64
        wf.yield %299 : f64
      }
      %300 = wf.reduce add %296 : tensor<?xf64>
      %301 = math.sqrt %300 : f64
      %302 = arith.mulf %219, %301 : f64
      %303 = wf.map %273 : tensor<?xf32> -> tensor<?xf64> {
      ^bb0(%304: f32):
        %305 = arith.extf %304 : f32 to f64
        %306 = arith.mulf %305, %305 : f64
        wf.yield %306 : f64
      }
      %307 = wf.reduce add %303 : tensor<?xf64>
      %308 = math.sqrt %307 : f64
      %309 = arith.mulf %217, %308 : f64
      %310 = arith.maximumf %302, %309 : f64
      %311 = arith.extui %295 : i1 to i64
      %312 = arith.subi %238, %311 : i64
      %313 = arith.cmpf olt, %310, %239 : f64
      %314 = arith.select %313, %310, %239 : f64
      %315 = arith.mulf %294, %314 : f64
      %316 = arith.cmpf ole, %310, %315 : f64
      %317 = arith.andi %295, %316 : i1
      %318 = arith.cmpf ogt, %310, %213 : f64
      %319 = arith.andi %317, %318 : i1
      %320 = arith.cmpi sgt, %312, %6 : i64
      %321 = arith.andi %319, %320 : i1
      %322 = arith.xori %316, %0 : i1
      scf.yield %321, %312, %314, %322, %283, %269, %289, %260 : i1, i64, f64, i1, f64, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>
    }
    %323 = wf.map %236 : tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%324: f32):
      %325 = arith.extf %324 : f32 to f64
      wf.yield %325 : f64
    }
    %326 = arith.divf %45, %177 : f64
    %327 = wf.map %323 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%328: f64):
      %329 = arith.mulf %328, %326 : f64
      wf.yield %329 : f64
    }
    %330 = wf.map %327 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%331: f64):
      %332 = arith.mulf %331, %111 : f64
      wf.yield %332 : f64
    }
    %333 = wf.map %125 : tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%334: f32):
      %335 = arith.extf %334 : f32 to f64
      wf.yield %335 : f64
    }
    %336 = wf.map %333, %330 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%337: f64, %338: f64):
      %339 = arith.addf %337, %338 : f64
      wf.yield %339 : f64
    }
    %340 = wf.map %336 : tensor<?xf64> -> tensor<?xf32> {
    ^bb0(%341: f64):
      %342 = arith.truncf %341 : f64 to f32
      wf.yield %342 : f32
    }
    %343 = wf.map %340 : tensor<?xf32> -> tensor<?xi1> {
    ^bb0(%344: f32):
      %345 = math.isfinite %344 : f32
      wf.yield %345 : i1
    }
    %346 = wf.map %343, %340, %125 : tensor<?xi1>, tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%347: i1, %348: f32, %349: f32):
      %350 = arith.select %347, %348, %349 : f32
      wf.yield %350 : f32
    }
    %351 = wf.map %125, %346 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%352: f32, %353: f32):
      %354 = arith.select %232, %352, %353 : f32
      wf.yield %354 : f32
    }
    %355 = arith.divf %169, %113 : f64
    %356 = arith.cmpf olt, %231, %355 : f64
    %357 = arith.andi %232, %356 : i1
    %358 = arith.mulf %102, %231 : f64
    %359 = arith.select %357, %358, %89 : f64
    %360 = arith.subi %215, %230 : i64
    %361 = arith.addi %126, %9 : i64
    %362 = arith.addi %127, %360 : i64
    scf.yield %209, %351, %361, %362, %359, %191, %195, %196, %197, %202 : i1, tensor<?xf32>, i64, i64, f64, tensor<?xf32>, f64, f64, f64, i64
  }
  %363 = arith.truncf %120 : f64 to f32
  return %119, %117, %363 : tensor<?xf32>, i64, f32
}

func.func @bicgstab_csr_f32(%A: !wf.matrix<csr, f32, i32>, %b: tensor<?xf32>, %x0: tensor<?xf32>, %rtol: f32, %max_iterations: i64) -> (tensor<?xf32> {wf.may_alias = [2]}, i64, f32) {
  %0 = arith.constant true
  %1 = wf.dim %A, 0 : !wf.matrix<csr, f32, i32>
  %2 = wf.dim %A, 1 : !wf.matrix<csr, f32, i32>
  %3 = arith.constant 0 : index
  %4 = tensor.dim %b, %3 : tensor<?xf32>
  %5 = tensor.dim %x0, %3 : tensor<?xf32>
  %6 = arith.index_cast %4 : index to i64
  %7 = arith.index_cast %1 : index to i64
  %8 = arith.index_cast %2 : index to i64
  %9 = arith.cmpi ne, %7, %6 : i64
  %10 = arith.cmpi ne, %8, %6 : i64
  %11 = arith.ori %9, %10 : i1
  %12 = arith.xori %11, %0 : i1
  cf.assert %12, "A must be square, with a row for each element of b"
  %13 = arith.index_cast %5 : index to i64
  %14 = arith.cmpi ne, %13, %6 : i64
  %15 = arith.xori %14, %0 : i1
  cf.assert %15, "x0 and b differ in length"
  %16 = wf.map %b : tensor<?xf32> -> tensor<?xf32> {
  ^bb0(%17: f32):
    %18 = math.absf %17 : f32
    wf.yield %18 : f32
  }
  %19 = wf.reduce max %16 : tensor<?xf32>
  %20 = arith.constant 0 : i64
  %21 = arith.constant 0.0 : f32
  %22 = arith.maximumf %21, %19 : f32
  %23 = arith.extf %22 : f32 to f64
  %24 = math.sqrt %23 : f64
  %25 = arith.constant 2.2250738585072014e-308 : f64
  %26 = arith.maximumf %24, %25 : f64
  %27 = arith.bitcast %26 : f64 to i64
  %28 = arith.constant 9218868437227405312 : i64
  %29 = arith.andi %27, %28 : i64
  %30 = arith.bitcast %29 : i64 to f64
  %31 = arith.constant 1 : i64
  %32 = arith.constant 1.0 : f64
  %33 = arith.divf %32, %30 : f64
  %34 = arith.maximumf %23, %25 : f64
  %35 = arith.bitcast %34 : f64 to i64
  %36 = arith.andi %35, %28 : i64
  %37 = arith.bitcast %36 : i64 to f64
  %38 = arith.divf %32, %37 : f64
  %39 = wf.map %b : tensor<?xf32> -> tensor<?xf64> {
  ^bb0(%40: f32):
    %41 = arith.extf %40 : f32 to f64
    wf.yield %41 : f64
  }
  %42 = wf.map %39 : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%43: f64):
    %44 = arith.mulf %38, %43 : f64
    wf.yield %44 : f64
  }
  %45 = wf.map %42 : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%46: f64):
    %47 = arith.mulf %46, %46 : f64
    wf.yield %47 : f64
  }
  %48 = wf.reduce add %45 : tensor<?xf64>
  %49 = math.sqrt %48 : f64
  %50 = arith.divf %33, %38 : f64
  %51 = arith.mulf %49, %50 : f64
  %52 = arith.maximumf %51, %25 : f64
  %53 = arith.constant 0.0 : f64
  %54 = arith.cmpf oeq, %23, %53 : f64
  %55 = wf.map %x0 : tensor<?xf32> -> tensor<?xf32> {
  ^bb0(%56: f32):
    %57 = arith.select %54, %21, %56 : f32
    wf.yield %57 : f32
  }
  %58 = arith.mulf %33, %53 : f64
  %59 = arith.divf %58, %52 : f64
  %60 = arith.extf %rtol : f32 to f64
  %61 = arith.maximumf %60, %59 : f64
  %62 = arith.cmpi eq, %2, %5 : index
  cf.assert %62, "shapes (?, ?) and (?,) are not aligned"
  %63 = arith.cmpi eq, %1, %4 : index
  cf.assert %63, "operands could not be broadcast together with shapes (?,) (?,)"
  %64 = arith.constant 0x7FF0000000000000 : f64
  %65 = arith.constant 4 : i64
  %66 = arith.constant 2.0 : f64
  %67 = arith.divf %61, %66 : f64
  %68 = arith.constant 9.5367431640625e-07 : f64
  %69 = arith.constant 2685821657736338717 : i64
  %70 = arith.constant 32 : i64
  %71 = arith.constant 1.0842021724855044e-19 : f64
  %72 = arith.cmpi eq, %2, %4 : index
  cf.assert %72, "shapes (?, ?) and (?,) are not aligned"
  %73 = arith.cmpi eq, %1, %2 : index
  cf.assert %73, "shapes (?, ?) and (?,) are not aligned"
  %74 = arith.constant 8388608.0 : f64
  %75 = arith.constant false
  %76 = arith.divf %32, %33 : f64
  %77 = arith.cmpi eq, %4, %5 : index
  cf.assert %77, "operands could not be broadcast together with shapes (?,) (?,)"
  %78 = arith.constant 4.0 : f64
  %79 = arith.constant 40 : i64
  %80, %81, %82, %83, %84, %85, %86, %87, %88, %89 = scf.while (%90 = %0, %91 = %55, %92 = %20, %93 = %20, %94 = %53, %95 = %55, %96 = %64, %97 = %64, %98 = %64, %99 = %20) : (i1, tensor<?xf32>, i64, i64, f64, tensor<?xf32>, f64, f64, f64, i64) -> (i1, tensor<?xf32>, i64, i64, f64, tensor<?xf32>, f64, f64, f64, i64) {
    scf.condition(%90) %90, %91, %92, %93, %94, %95, %96, %97, %98, %99 : i1, tensor<?xf32>, i64, i64, f64, tensor<?xf32>, f64, f64, f64, i64
  } do {
  ^bb0(%90: i1, %91: tensor<?xf32>, %92: i64, %93: i64, %94: f64, %95: tensor<?xf32>, %96: f64, %97: f64, %98: f64, %99: i64):
    %100 = wf.map %b : tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%101: f32):
      %102 = arith.extf %101 : f32 to f64
      wf.yield %102 : f64
    }
    %103 = wf.map %100 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%104: f64):
      %105 = arith.mulf %33, %104 : f64
      wf.yield %105 : f64
    }
    %106 = wf.map %91 : tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%107: f32):
      %108 = arith.extf %107 : f32 to f64
      wf.yield %108 : f64
    }
    %109 = wf.map %106 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%110: f64):
      %111 = arith.mulf %33, %110 : f64
      wf.yield %111 : f64
    }
    %112 = wf.spmv %A, %109 : !wf.matrix<csr, f32, i32>, tensor<?xf64>
    %113 = wf.map %103, %112 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%114: f64, %115: f64):
      %116 = arith.subf %114, %115 : f64
      wf.yield %116 : f64
    }
    %117 = wf.map %113 : tensor<?xf64> -> tensor<?xf32> {
    ^bb0(%118: f64):
      %119 = arith.truncf %118 : f64 to f32
      wf.yield %119 : f32
    }
    %120 = wf.map %113 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%121: f64):
      %122 = math.absf %121 : f64
      wf.yield %122 : f64
    }
    %123 = wf.nrm2 %120 : tensor<?xf64>
    %124 = wf.map %117 : tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%125: f32):
      %126 = math.absf %125 : f32
      wf.yield %126 : f32
    }
    %127 = wf.nrm2 %124 : tensor<?xf32>
    %128 = arith.extf %127 : f32 to f64
    %129 = arith.divf %123, %52 : f64
    %130 = math.sqrt %123 : f64
    %131 = math.sqrt %128 : f64
    %132 = arith.mulf %130, %131 : f64
    %133 = arith.maximumf %132, %25 : f64
    %134 = arith.bitcast %133 : f64 to i64
    %135 = arith.andi %134, %28 : i64
    %136 = arith.bitcast %135 : i64 to f64
    %137 = arith.divf %32, %136 : f64
    %138 = arith.truncf %137 : f64 to f32
    %139 = wf.map %117 : tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%140: f32):
      %141 = arith.mulf %138, %140 : f32
      wf.yield %141 : f32
    }
    %142 = arith.cmpi eq, %92, %20 : i64
    %143 = arith.maximumf %98, %61 : f64
    %144 = arith.cmpf ole, %129, %143 : f64
    %145 = arith.cmpf olt, %129, %97 : f64
    %146 = arith.andi %145, %144 : i1
    %147 = arith.ori %142, %146 : i1
    %148 = wf.map %91, %95 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%149: f32, %150: f32):
      %151 = arith.select %147, %149, %150 : f32
      wf.yield %151 : f32
    }
    %152 = arith.select %147, %129, %96 : f64
    %153 = arith.select %147, %129, %97 : f64
    %154 = arith.select %142, %129, %98 : f64
    %155 = arith.divf %97, %66 : f64
    %156 = arith.cmpf olt, %129, %155 : f64
    %157 = arith.andi %147, %156 : i1
    %158 = arith.addi %99, %31 : i64
    %159 = arith.select %157, %20, %158 : i64
    %160 = math.isfinite %129 : f64
    %161 = arith.cmpi slt, %159, %65 : i64
    %162 = arith.andi %160, %161 : i1
    %163 = arith.cmpf ogt, %153, %61 : f64
    %164 = arith.andi %163, %162 : i1
    %165 = arith.cmpi slt, %93, %max_iterations : i64
    %166 = arith.andi %164, %165 : i1
    %167 = arith.select %142, %61, %67 : f64
    %168 = arith.mulf %68, %129 : f64
    %169 = arith.maximumf %94, %168 : f64
    %170 = arith.maximumf %167, %169 : f64
    %171 = arith.subi %max_iterations, %93 : i64
    %172 = arith.select %166, %171, %20 : i64
    %173 = arith.mulf %137, %52 : f64
    %174 = arith.divf %32, %173 : f64
    %175 = tensor.generate %4 {
    ^bb0(%176: index):
      %177 = arith.index_cast %176 : index to i64
      tensor.yield %177 : i64
    } : tensor<?xi64>
    %178 = wf.map %175 : tensor<?xi64> -> tensor<?xi64> {
    ^bb0(%179: i64):
      %180 = arith.muli %179, %31 : i64
      wf.yield %180 : i64
    }
    %181 = wf.map %178 : tensor<?xi64> -> tensor<?xi64> {
    ^bb0(%182: i64):
      %183 = arith.addi %182, %20 : i64
      wf.yield %183 : i64
    }
    %184 = arith.shli %92, %79 : i64
    %185 = wf.map %181 : tensor<?xi64> -> tensor<?xi64> {
    ^bb0(%186: i64):
      %187 = arith.addi %186, %184 : i64
      wf.yield %187 : i64
    }
    %188 = wf.map %185 : tensor<?xi64> -> tensor<?xi64> {
    ^bb0(%189: i64):
      %190 = arith.muli %189, %69 : i64
      wf.yield %190 : i64
    }
    %191 = wf.map %188 : tensor<?xi64> -> tensor<?xi64> {
    ^bb0(%192: i64):
      %193 = arith.shrsi %192, %70 : i64
      wf.yield %193 : i64
    }
    %194 = wf.map %188, %191 : tensor<?xi64>, tensor<?xi64> -> tensor<?xi64> {
    ^bb0(%195: i64, %196: i64):
      %197 = arith.xori %195, %196 : i64
      wf.yield %197 : i64
    }
    %198 = wf.map %194 : tensor<?xi64> -> tensor<?xi64> {
    ^bb0(%199: i64):
      %200 = arith.muli %199, %69 : i64
      wf.yield %200 : i64
    }
    %201 = wf.map %198 : tensor<?xi64> -> tensor<?xf64> {
    ^bb0(%202: i64):
      %203 = arith.sitofp %202 : i64 to f64
      %204 = arith.mulf %203, %71 : f64
      wf.yield %204 : f64
    }
    %205 = wf.map %201 : tensor<?xf64> -> tensor<?xf32> {
    ^bb0(%206: f64):
      %207 = arith.truncf %206 : f64 to f32
      wf.yield %207 : f32
    }
    %208 = wf.map %139, %205 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%209: f32, %210: f32):
      %211 = arith.select %142, %209, %210 : f32
      wf.yield %211 : f32
    }
    %212 = tensor.splat %21[%4] : tensor<?xf32>
    %213 = wf.map %208, %139 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%214: f32, %215: f32):
      %216 = arith.extf %214 : f32 to f64
      %217 = arith.extf %215 : f32 to f64
      %218 = arith.mulf %216, %217 : f64
      wf.yield %218 : f64
    }
    %219 = wf.reduce add %213 : tensor<?xf64>
    %220 = arith.cmpi sgt, %172, %20 : i64
    %221, %222, %223, %224, %225, %226, %227, %228 = scf.while (%229 = %220, %230 = %172, %231 = %129, %232 = %75, %233 = %219, %234 = %139, %235 = %139, %236 = %212) : (i1, i64, f64, i1, f64, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>) -> (i1, i64, f64, i1, f64, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>) {
      scf.condition(%229) %229, %230, %231, %232, %233, %234, %235, %236 : i1, i64, f64, i1, f64, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>
    } do {
    ^bb0(%229: i1, %230: i64, %231: f64, %232: i1, %233: f64, %234: tensor<?xf32>, %235: tensor<?xf32>, %236: tensor<?xf32>):
      %237 = wf.spmv %A, %235 : !wf.matrix<csr, f32, i32>, tensor<?xf32>
      %238 = wf.map %208, %237 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf64> {
      ^bb0(%239: f32, %240: f32):
        %241 = arith.extf %239 : f32 to f64
        %242 = arith.extf %240 : f32 to f64
        %243 = arith.mulf %241, %242 : f64
        wf.yield %243 : f64
      }
      %244 = wf.reduce add %238 : tensor<?xf64>
      %245 = arith.divf %233, %244 : f64
      %246 = math.isfinite %245 : f64
      %247 = arith.select %246, %245, %53 : f64
      %248 = arith.negf %247 : f64
      %249 = arith.truncf %248 : f64 to f32
      %250 = wf.map %237 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%251: f32):
        %252 = arith.mulf %249, %251 : f32
        wf.yield %252 : f32
      }
      %253 = wf.map %250, %234 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%254: f32, %255: f32):
        %256 = arith.addf %254, %255 : f32
        wf.yield %256 : f32
      }
      %257 = wf.spmv %A, %253 : !wf.matrix<csr, f32, i32>, tensor<?xf32>
      %258 = wf.map %257 : tensor<?xf32> -> tensor<?xf64> {
      ^bb0(%259: f32):
        %260 = arith.extf %259 : f32 to f64
        wf.yield %260 : f64
      }
      %261 = wf.map %258 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%262: f64):
        %263 = arith.mulf %247, %262 : f64
        wf.yield %263 : f64
      }
      %264 = wf.map %261, %253 : tensor<?xf64>, tensor<?xf32> -> tensor<?xf64> {
      ^bb0(%265: f64, %266: f32):
        %267 = arith.extf %266 : f32 to f64
        %268 = arith.mulf %265, %267 : f64
        wf.yield %268 : f64
      }
      %269 = wf.reduce add %264 : tensor<?xf64>
      %270 = wf.map %261 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%271: f64):
        %272 = arith.mulf %271, %271 : f64
        wf.yield %272 : f64
      }
      %273 = wf.reduce add %270 : tensor<?xf64>
      %274 = arith.divf %269, %273 : f64
      %275 = math.isfinite %274 : f64
      %276 = arith.select %275, %274, %53 : f64
      %277 = arith.cmpf oeq, %276, %53 : f64
      %278 = arith.select %277, %32, %276 : f64
      %279 = arith.mulf %278, %247 : f64
      %280 = arith.truncf %247 : f64 to f32
      %281 = wf.map %235 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%282: f32):
        %283 = arith.mulf %280, %282 : f32
        wf.yield %283 : f32
      }
      %284 = wf.map %281, %236 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%285: f32, %286: f32):
        %287 = arith.addf %285, %286 : f32
        wf.yield %287 : f32
      }
      %288 = arith.truncf %279 : f64 to f32
      %289 = wf.map %253 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%290: f32):
        %291 = arith.mulf %288, %290 : f32
        wf.yield %291 : f32
      }
      %292 = wf.map %289, %284 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%293: f32, %294: f32):
        %295 = arith.addf %293, %294 : f32
        wf.yield %295 : f32
      }
      %296 = arith.negf %279 : f64
      %297 = arith.truncf %296 : f64 to f32
      %298 = wf.map %257 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%299: f32):
        %300 = arith.mulf %297, %299 : f32
        wf.yield %300 : f32
      }
      %301 = wf.map %298, %253 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%302: f32, %303: f32):
        %304 = arith.addf %302, %303 : f32
        wf.yield %304 : f32
      }
      %305 = wf.map %208, %301 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf64> {
      ^bb0(%306: f32, %307: f32):
        %308 = arith.extf %306 : f32 to f64
        %309 = arith.extf %307 : f32 to f64
        %310 = arith.mulf %308, %309 : f64
        wf.yield %310 : f64
      }
      %311 = wf.reduce add %305 : tensor<?xf64>
      %312 = arith.divf %311, %233 : f64
      %313 = arith.divf %312, %278 : f64
      %314 = wf.map %237 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%315: f32):
        %316 = arith.mulf %297, %315 : f32
        wf.yield %316 : f32
      }
      %317 = wf.map %314, %235 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%318: f32, %319: f32):
        %320 = arith.addf %318, %319 : f32
        wf.yield %320 : f32
      }
      %321 = arith.truncf %313 : f64 to f32
      %322 = wf.map %317 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%323: f32):
        %324 = arith.mulf %321, %323 : f32
        wf.yield %324 : f32
      }
      %325 = wf.map %322, %301 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%326: f32, %327: f32):
        %328 = arith.addf %326, %327 : f32
        wf.yield %328 : f32
      }
      %329 = arith.cmpf une, %247, %53 : f64
      %330 = wf.map %301 : tensor<?xf32> -> tensor<?xf64> {
      ^bb0(%331: f32):
        %332 = arith.extf %331 : f32 to f64
        %333 = arith.mulf %332, %332 : f64
        wf.yield %333 : f64
      }
      %334 = wf.reduce add %330 : tensor<?xf64>
      %335 = math.sqrt %334 : f64
      %336 = arith.mulf %174, %335 : f64
      %337 = arith.extui %329 : i1 to i64
      %338 = arith.subi %230, %337 : i64
      %339 = arith.cmpf olt, %336, %231 : f64
      %340 = arith.select %339, %336, %231 : f64
      %341 = arith.mulf %74, %340 : f64
      %342 = arith.cmpf ole, %336, %341 : f64
      %343 = arith.andi %329, %342 : i1
      %344 = arith.cmpf ogt, %336, %170 : f64
      %345 = arith.andi %343, %344 : i1
      %346 = arith.cmpi sgt, %338, %20 : i64
      %347 = arith.andi %345, %346 : i1
      %348 = arith.xori %342, %0 : i1
      scf.yield %347, %338, %340, %348, %311, %301, %325, %292 : i1, i64, f64, i1, f64, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>
    }
    %349 = wf.map %228 : tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%350: f32):
      %351 = arith.extf %350 : f32 to f64
      wf.yield %351 : f64
    }
    %352 = arith.divf %32, %137 : f64
    %353 = wf.map %349 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%354: f64):
      %355 = arith.mulf %354, %352 : f64
      wf.yield %355 : f64
    }
    %356 = wf.map %353 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%357: f64):
      %358 = arith.mulf %357, %76 : f64
      wf.yield %358 : f64
    }
    %359 = wf.map %91 : tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%360: f32):
      %361 = arith.extf %360 : f32 to f64
      wf.yield %361 : f64
    }
    %362 = wf.map %359, %356 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%363: f64, %364: f64):
      %365 = arith.addf %363, %364 : f64
      wf.yield %365 : f64
    }
    %366 = wf.map %362 : tensor<?xf64> -> tensor<?xf32> {
    ^bb0(%367: f64):
      %368 = arith.truncf %367 : f64 to f32
      wf.yield %368 : f32
    }
    %369 = wf.map %366 : tensor<?xf32> -> tensor<?xi1> {
    ^bb0(%370: f32):
      %371 = math.isfinite %370 : f32
      wf.yield %371 : i1
    }
    %372 = wf.map %369, %366, %91 : tensor<?xi1>, tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%373: i1, %374: f32, %375: f32):
      %376 = arith.select %373, %374, %375 : f32
      wf.yield %376 : f32
    }
    %377 = wf.map %91, %372 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%378: f32, %379: f32):
      %380 = arith.select %224, %378, %379 : f32
      wf.yield %380 : f32
    }
    %381 = arith.divf %129, %78 : f64
    %382 = arith.cmpf olt, %223, %381 : f64
    %383 = arith.andi %224, %382 : i1
    %384 = arith.mulf %66, %223 : f64
    %385 = arith.select %383, %384, %53 : f64
    %386 = arith.subi %172, %222 : i64
    %387 = arith.addi %92, %31 : i64
    %388 = arith.addi %93, %386 : i64
    scf.yield %166, %377, %387, %388, %385, %148, %152, %153, %154, %159 : i1, tensor<?xf32>, i64, i64, f64, tensor<?xf32>, f64, f64, f64, i64
  }
  %389 = arith.truncf %86 : f64 to f32
  return %85, %83, %389 : tensor<?xf32>, i64, f32
}
