// Generated from python/warpfold/linalg, by
//
//     python scripts/export_solvers.py lsqr
//
// Each entry returns x, which may be the buffer of x0, and the iterations that
// it took. Then lsqr returns SciPy's istop and |b - A x|, and the others
// |b - A x| / |b|, computed anew from that x.

// Entries without csr in their names take these matrices.
!matrix32 = !wf.matrix<packed, f32, i32>
!matrix64 = !wf.matrix<packed, f64, i32>

func.func @lsqr_f64(%A: !matrix64, %b: tensor<?xf64>, %x0: tensor<?xf64>, %tol: f64, %max_iterations: i64) -> (tensor<?xf64> {wf.may_alias = [2]}, i64, i64, f64) {
  %0 = arith.constant true
  %1 = wf.dim %A, 0 : !matrix64
  %2 = wf.dim %A, 1 : !matrix64
  %3 = arith.constant 0 : index
  %4 = tensor.dim %b, %3 : tensor<?xf64>
  %5 = tensor.dim %x0, %3 : tensor<?xf64>
  %6 = arith.index_cast %1 : index to i64
  %7 = arith.index_cast %2 : index to i64
  %8 = arith.index_cast %4 : index to i64
  %9 = arith.cmpi ne, %6, %8 : i64
  %10 = arith.xori %9, %0 : i1
  cf.assert %10, "A must be a matrix, with a row for each element of b"
  %11 = arith.index_cast %5 : index to i64
  %12 = arith.cmpi ne, %11, %7 : i64
  %13 = arith.xori %12, %0 : i1
  cf.assert %13, "x0 must have an element for each column of A"
  %14 = arith.constant 100000000.0 : f64
  %15 = wf.map %b : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%16: f64):
    %17 = math.absf %16 : f64
    wf.yield %17 : f64
  }
  %18 = wf.nrm2 %15 : tensor<?xf64>
  %19 = arith.mulf %tol, %18 : f64
  %20 = arith.constant 2.220446049250313e-16 : f64
  %21 = arith.maximumf %tol, %20 : f64
  %22 = arith.mulf %21, %18 : f64
  %23 = arith.constant 0.0 : f64
  %24 = wf.map %b : tensor<?xf64> -> tensor<?xi1> {
  ^bb0(%25: f64):
    %26 = arith.cmpf une, %25, %23 : f64
    wf.yield %26 : i1
  }
  %27 = wf.reduce or %24 : tensor<?xi1>
  %28 = arith.constant 0 : i64
  %29 = wf.map %x0 : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%30: f64):
    %31 = arith.select %27, %30, %23 : f64
    wf.yield %31 : f64
  }
  %32 = tensor.splat %23[%5] : tensor<?xf64>
  %33 = arith.cmpi eq, %2, %5 : index
  cf.assert %33, "shapes (?, ?) and (?,) are not aligned"
  %34 = arith.cmpi eq, %1, %4 : index
  cf.assert %34, "operands could not be broadcast together with shapes (?,) (?,)"
  %35 = arith.constant 2.2250738585072014e-308 : f64
  %36 = arith.constant 1 : i64
  %37 = arith.constant 1.0 : f64
  %38 = arith.constant 2 : i64
  %39 = arith.constant 2.0 : f64
  %40 = arith.constant 4 : i64
  %41 = arith.divf %21, %39 : f64
  %42 = arith.divf %22, %39 : f64
  %43 = arith.constant 0x7FF0000000000000 : f64
  %44 = arith.constant false
  %45 = arith.constant 8.881784197001252e-16 : f64
  %46 = wf.map %29 : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%47: f64):
    %48 = math.absf %47 : f64
    wf.yield %48 : f64
  }
  %49 = wf.nrm2 %46 : tensor<?xf64>
  %50, %51, %52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62 = scf.while (%63 = %0, %64 = %29, %65 = %28, %66 = %23, %67 = %23, %68 = %44, %69 = %29, %70 = %23, %71 = %23, %72 = %23, %73 = %23, %74 = %28, %75 = %49) : (i1, tensor<?xf64>, i64, f64, f64, i1, tensor<?xf64>, f64, f64, f64, f64, i64, f64) -> (i1, tensor<?xf64>, i64, f64, f64, i1, tensor<?xf64>, f64, f64, f64, f64, i64, f64) {
    scf.condition(%63) %63, %64, %65, %66, %67, %68, %69, %70, %71, %72, %73, %74, %75 : i1, tensor<?xf64>, i64, f64, f64, i1, tensor<?xf64>, f64, f64, f64, f64, i64, f64
  } do {
  ^bb0(%63: i1, %64: tensor<?xf64>, %65: i64, %66: f64, %67: f64, %68: i1, %69: tensor<?xf64>, %70: f64, %71: f64, %72: f64, %73: f64, %74: i64, %75: f64):
    %76 = wf.spmv %A, %64 : !matrix64, tensor<?xf64>
    %77 = wf.map %b, %76 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%78: f64, %79: f64):
      %80 = arith.subf %78, %79 : f64
      wf.yield %80 : f64
    }
    %81 = wf.map %77 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%82: f64):
      %83 = math.absf %82 : f64
      wf.yield %83 : f64
    }
    %84 = wf.nrm2 %81 : tensor<?xf64>
    %85 = arith.maximumf %84, %35 : f64
    %86 = arith.divf %37, %85 : f64
    %87 = wf.map %77 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%88: f64):
      %89 = arith.mulf %88, %86 : f64
      wf.yield %89 : f64
    }
    %90 = wf.transpose %A : !matrix64
    %91 = wf.spmv %90, %87 : !matrix64, tensor<?xf64>
    %92 = wf.map %91 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%93: f64):
      %94 = math.absf %93 : f64
      wf.yield %94 : f64
    }
    %95 = wf.nrm2 %92 : tensor<?xf64>
    %96 = arith.maximumf %95, %35 : f64
    %97 = arith.divf %37, %96 : f64
    %98 = wf.map %91 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%99: f64):
      %100 = arith.mulf %99, %97 : f64
      wf.yield %100 : f64
    }
    %101 = wf.map %77 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%102: f64):
      %103 = math.absf %102 : f64
      wf.yield %103 : f64
    }
    %104 = wf.nrm2 %101 : tensor<?xf64>
    %105 = arith.cmpi eq, %65, %28 : i64
    %106 = arith.mulf %21, %66 : f64
    %107 = arith.mulf %106, %75 : f64
    %108 = arith.addf %22, %107 : f64
    %109 = arith.maximumf %108, %35 : f64
    %110 = arith.divf %84, %109 : f64
    %111 = arith.maximumf %106, %35 : f64
    %112 = arith.divf %95, %111 : f64
    %113 = arith.minimumf %110, %112 : f64
    %114 = arith.mulf %106, %70 : f64
    %115 = arith.addf %22, %114 : f64
    %116 = arith.maximumf %115, %35 : f64
    %117 = arith.divf %71, %116 : f64
    %118 = arith.divf %72, %111 : f64
    %119 = arith.minimumf %117, %118 : f64
    %120 = arith.subf %84, %71 : f64
    %121 = math.absf %120 : f64
    %122 = arith.mulf %45, %71 : f64
    %123 = arith.cmpf ole, %121, %122 : f64
    %124 = arith.cmpf olt, %113, %119 : f64
    %125 = arith.cmpf olt, %84, %71 : f64
    %126 = arith.select %123, %124, %125 : i1
    %127 = arith.ori %105, %126 : i1
    %128 = arith.divf %119, %39 : f64
    %129 = arith.cmpf olt, %113, %128 : f64
    %130 = arith.andi %126, %129 : i1
    %131 = arith.ori %105, %130 : i1
    %132 = wf.map %64, %69 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%133: f64, %134: f64):
      %135 = arith.select %127, %133, %134 : f64
      wf.yield %135 : f64
    }
    %136 = arith.select %127, %75, %70 : f64
    %137 = arith.select %127, %84, %71 : f64
    %138 = arith.select %127, %95, %72 : f64
    %139 = arith.select %127, %104, %73 : f64
    %140 = arith.addi %74, %36 : i64
    %141 = arith.select %131, %28, %140 : i64
    %142 = math.isfinite %95 : f64
    %143 = arith.cmpf ogt, %95, %23 : f64
    %144 = arith.andi %142, %143 : i1
    %145 = arith.cmpi slt, %141, %40 : i64
    %146 = arith.andi %144, %145 : i1
    %147 = arith.cmpf olt, %67, %14 : f64
    %148 = arith.cmpi slt, %65, %max_iterations : i64
    %149 = arith.andi %147, %148 : i1
    %150 = arith.andi %146, %149 : i1
    %151 = arith.mulf %106, %136 : f64
    %152 = arith.addf %22, %151 : f64
    %153 = arith.maximumf %152, %35 : f64
    %154 = arith.divf %137, %153 : f64
    %155 = arith.divf %138, %111 : f64
    %156 = arith.minimumf %154, %155 : f64
    %157 = arith.cmpf ogt, %156, %37 : f64
    %158 = arith.andi %150, %157 : i1
    %159 = arith.select %105, %21, %41 : f64
    %160 = arith.select %105, %22, %42 : f64
    %161 = arith.select %158, %max_iterations, %28 : i64
    %162 = arith.cmpi slt, %65, %161 : i64
    %163 = arith.andi %147, %162 : i1
    %164, %165, %166, %167, %168, %169, %170, %171, %172, %173, %174, %175, %176, %177 = scf.while (%178 = %163, %179 = %98, %180 = %98, %181 = %87, %182 = %23, %183 = %84, %184 = %23, %185 = %65, %186 = %66, %187 = %67, %188 = %68, %189 = %95, %190 = %32, %191 = %95) : (i1, tensor<?xf64>, tensor<?xf64>, tensor<?xf64>, f64, f64, f64, i64, f64, f64, i1, f64, tensor<?xf64>, f64) -> (i1, tensor<?xf64>, tensor<?xf64>, tensor<?xf64>, f64, f64, f64, i64, f64, f64, i1, f64, tensor<?xf64>, f64) {
      scf.condition(%178) %178, %179, %180, %181, %182, %183, %184, %185, %186, %187, %188, %189, %190, %191 : i1, tensor<?xf64>, tensor<?xf64>, tensor<?xf64>, f64, f64, f64, i64, f64, f64, i1, f64, tensor<?xf64>, f64
    } do {
    ^bb0(%178: i1, %179: tensor<?xf64>, %180: tensor<?xf64>, %181: tensor<?xf64>, %182: f64, %183: f64, %184: f64, %185: i64, %186: f64, %187: f64, %188: i1, %189: f64, %190: tensor<?xf64>, %191: f64):
      %192 = arith.negf %191 : f64
      %193 = wf.spmv %A, %180 : !matrix64, tensor<?xf64>
      %194 = wf.map %181 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%195: f64):
        %196 = arith.mulf %192, %195 : f64
        wf.yield %196 : f64
      }
      %197 = wf.map %194, %193 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%198: f64, %199: f64):
        %200 = arith.addf %198, %199 : f64
        wf.yield %200 : f64
      }
      %201 = wf.map %197 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%202: f64):
        %203 = math.absf %202 : f64
        wf.yield %203 : f64
      }
      %204 = wf.nrm2 %201 : tensor<?xf64>
      %205 = arith.divf %37, %204 : f64
      %206 = math.isfinite %205 : f64
      %207 = arith.select %206, %205, %23 : f64
      %208 = wf.map %197 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%209: f64):
        %210 = arith.mulf %207, %209 : f64
        wf.yield %210 : f64
      }
      %211 = math.absf %191 : f64
      %212 = math.absf %204 : f64
      %213 = arith.maximumf %211, %212 : f64
      %214 = arith.minimumf %211, %212 : f64
      %215 = arith.cmpf oeq, %213, %23 : f64
      %216 = arith.divf %214, %213 : f64
      %217 = arith.mulf %216, %216 : f64
      %218 = arith.addf %37, %217 : f64
      %219 = math.sqrt %218 : f64
      %220 = arith.mulf %213, %219 : f64
      %221 = arith.select %215, %23, %220 : f64
      %222 = math.isinf %191 : f64
      %223 = math.isinf %204 : f64
      %224 = arith.ori %222, %223 : i1
      %225 = arith.select %224, %43, %221 : f64
      %226 = math.absf %182 : f64
      %227 = math.absf %225 : f64
      %228 = arith.maximumf %226, %227 : f64
      %229 = arith.minimumf %226, %227 : f64
      %230 = arith.cmpf oeq, %228, %23 : f64
      %231 = arith.divf %229, %228 : f64
      %232 = arith.mulf %231, %231 : f64
      %233 = arith.addf %37, %232 : f64
      %234 = math.sqrt %233 : f64
      %235 = arith.mulf %228, %234 : f64
      %236 = arith.select %230, %23, %235 : f64
      %237 = math.isinf %182 : f64
      %238 = math.isinf %225 : f64
      %239 = arith.ori %237, %238 : i1
      %240 = arith.select %239, %43, %236 : f64
      %241 = arith.negf %204 : f64
      %242 = wf.spmv %90, %208 : !matrix64, tensor<?xf64>
      %243 = wf.map %180 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%244: f64):
        %245 = arith.mulf %241, %244 : f64
        wf.yield %245 : f64
      }
      %246 = wf.map %243, %242 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%247: f64, %248: f64):
        %249 = arith.addf %247, %248 : f64
        wf.yield %249 : f64
      }
      %250 = wf.map %246 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%251: f64):
        %252 = math.absf %251 : f64
        wf.yield %252 : f64
      }
      %253 = wf.nrm2 %250 : tensor<?xf64>
      %254 = arith.divf %37, %253 : f64
      %255 = math.isfinite %254 : f64
      %256 = arith.select %255, %254, %23 : f64
      %257 = wf.map %246 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%258: f64):
        %259 = arith.mulf %256, %258 : f64
        wf.yield %259 : f64
      }
      %260 = math.absf %189 : f64
      %261 = arith.maximumf %260, %212 : f64
      %262 = arith.minimumf %260, %212 : f64
      %263 = arith.cmpf oeq, %261, %23 : f64
      %264 = arith.divf %262, %261 : f64
      %265 = arith.mulf %264, %264 : f64
      %266 = arith.addf %37, %265 : f64
      %267 = math.sqrt %266 : f64
      %268 = arith.mulf %261, %267 : f64
      %269 = arith.select %263, %23, %268 : f64
      %270 = math.isinf %189 : f64
      %271 = arith.ori %270, %223 : i1
      %272 = arith.select %271, %43, %269 : f64
      %273 = arith.divf %189, %272 : f64
      %274 = arith.divf %204, %272 : f64
      %275 = arith.divf %37, %272 : f64
      %276 = wf.map %179 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%277: f64):
        %278 = arith.mulf %275, %277 : f64
        wf.yield %278 : f64
      }
      %279 = arith.mulf %273, %183 : f64
      %280 = wf.map %276 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%281: f64):
        %282 = arith.mulf %279, %281 : f64
        wf.yield %282 : f64
      }
      %283 = wf.map %280, %190 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%284: f64, %285: f64):
        %286 = arith.addf %284, %285 : f64
        wf.yield %286 : f64
      }
      %287 = arith.negf %274 : f64
      %288 = arith.mulf %287, %253 : f64
      %289 = wf.map %276 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%290: f64):
        %291 = arith.mulf %288, %290 : f64
        wf.yield %291 : f64
      }
      %292 = wf.map %289, %257 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%293: f64, %294: f64):
        %295 = arith.addf %293, %294 : f64
        wf.yield %295 : f64
      }
      %296 = arith.negf %273 : f64
      %297 = arith.mulf %296, %253 : f64
      %298 = arith.mulf %274, %183 : f64
      %299 = wf.map %276 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%300: f64):
        %301 = math.absf %300 : f64
        wf.yield %301 : f64
      }
      %302 = wf.nrm2 %299 : tensor<?xf64>
      %303 = math.absf %184 : f64
      %304 = math.absf %302 : f64
      %305 = arith.maximumf %303, %304 : f64
      %306 = arith.minimumf %303, %304 : f64
      %307 = arith.cmpf oeq, %305, %23 : f64
      %308 = arith.divf %306, %305 : f64
      %309 = arith.mulf %308, %308 : f64
      %310 = arith.addf %37, %309 : f64
      %311 = math.sqrt %310 : f64
      %312 = arith.mulf %305, %311 : f64
      %313 = arith.select %307, %23, %312 : f64
      %314 = math.isinf %184 : f64
      %315 = math.isinf %302 : f64
      %316 = arith.ori %314, %315 : i1
      %317 = arith.select %316, %43, %313 : f64
      %318 = arith.maximumf %186, %240 : f64
      %319 = wf.map %64, %283 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%320: f64, %321: f64):
        %322 = arith.addf %320, %321 : f64
        wf.yield %322 : f64
      }
      %323 = wf.map %319 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%324: f64):
        %325 = math.absf %324 : f64
        wf.yield %325 : f64
      }
      %326 = wf.nrm2 %323 : tensor<?xf64>
      %327 = math.absf %297 : f64
      %328 = arith.mulf %159, %318 : f64
      %329 = arith.mulf %328, %326 : f64
      %330 = arith.addf %160, %329 : f64
      %331 = arith.maximumf %330, %35 : f64
      %332 = arith.divf %298, %331 : f64
      %333 = arith.maximumf %328, %35 : f64
      %334 = arith.divf %327, %333 : f64
      %335 = arith.minimumf %332, %334 : f64
      %336 = arith.cmpf ole, %335, %37 : f64
      %337 = arith.addi %185, %36 : i64
      %338 = arith.mulf %240, %317 : f64
      %339 = arith.maximumf %187, %338 : f64
      %340 = arith.ori %188, %336 : i1
      %341 = arith.xori %336, %0 : i1
      %342 = arith.cmpf olt, %339, %14 : f64
      %343 = arith.cmpi slt, %337, %161 : i64
      %344 = arith.andi %342, %343 : i1
      %345 = arith.andi %341, %344 : i1
      scf.yield %345, %292, %257, %208, %240, %298, %317, %337, %318, %339, %340, %297, %283, %253 : i1, tensor<?xf64>, tensor<?xf64>, tensor<?xf64>, f64, f64, f64, i64, f64, f64, i1, f64, tensor<?xf64>, f64
    }
    %346 = wf.map %64, %176 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%347: f64, %348: f64):
      %349 = arith.addf %347, %348 : f64
      wf.yield %349 : f64
    }
    %350 = wf.map %346 : tensor<?xf64> -> tensor<?xi1> {
    ^bb0(%351: f64):
      %352 = math.isfinite %351 : f64
      wf.yield %352 : i1
    }
    %353 = wf.map %350, %346, %64 : tensor<?xi1>, tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%354: i1, %355: f64, %356: f64):
      %357 = arith.select %354, %355, %356 : f64
      wf.yield %357 : f64
    }
    %358 = wf.map %353 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%359: f64):
      %360 = math.absf %359 : f64
      wf.yield %360 : f64
    }
    %361 = wf.nrm2 %358 : tensor<?xf64>
    scf.yield %158, %353, %171, %172, %173, %174, %132, %136, %137, %138, %139, %141, %361 : i1, tensor<?xf64>, i64, f64, f64, i1, tensor<?xf64>, f64, f64, f64, f64, i64, f64
  }
  %362 = arith.mulf %tol, %53 : f64
  %363 = arith.mulf %362, %57 : f64
  %364 = arith.addf %19, %363 : f64
  %365 = arith.maximumf %364, %35 : f64
  %366 = arith.divf %58, %365 : f64
  %367 = arith.maximumf %362, %35 : f64
  %368 = arith.divf %59, %367 : f64
  %369 = arith.mulf %21, %53 : f64
  %370 = arith.mulf %369, %57 : f64
  %371 = arith.addf %22, %370 : f64
  %372 = arith.maximumf %371, %35 : f64
  %373 = arith.divf %58, %372 : f64
  %374 = arith.maximumf %369, %35 : f64
  %375 = arith.divf %59, %374 : f64
  %376 = arith.mulf %45, %53 : f64
  %377 = arith.mulf %53, %57 : f64
  %378 = arith.divf %377, %58 : f64
  %379 = arith.addf %37, %378 : f64
  %380 = arith.mulf %376, %379 : f64
  %381 = arith.cmpf ole, %59, %380 : f64
  %382 = arith.cmpi eq, %52, %28 : i64
  %383 = arith.cmpf oeq, %59, %23 : f64
  %384 = arith.andi %382, %383 : i1
  %385 = arith.cmpf ole, %366, %37 : f64
  %386 = arith.cmpf ole, %368, %37 : f64
  %387 = arith.cmpf oge, %54, %14 : f64
  %388 = arith.cmpf ole, %373, %37 : f64
  %389 = arith.cmpf ole, %375, %37 : f64
  %390 = arith.andi %55, %381 : i1
  %391 = arith.ori %389, %390 : i1
  %392 = arith.cmpi sge, %61, %40 : i64
  %393 = arith.constant 3 : i64
  %394 = arith.constant 5 : i64
  %395 = arith.constant 6 : i64
  %396 = arith.constant 7 : i64
  %397 = arith.select %392, %395, %396 : i64
  %398 = arith.select %391, %394, %397 : i64
  %399 = arith.select %388, %40, %398 : i64
  %400 = arith.select %387, %393, %399 : i64
  %401 = arith.select %386, %38, %400 : i64
  %402 = arith.select %385, %36, %401 : i64
  %403 = arith.select %384, %28, %402 : i64
  return %56, %52, %403, %60 : tensor<?xf64>, i64, i64, f64
}

func.func @lsqr_f32(%A: !matrix32, %b: tensor<?xf32>, %x0: tensor<?xf32>, %tol: f32, %max_iterations: i64) -> (tensor<?xf32> {wf.may_alias = [2]}, i64, i64, f32) {
  %0 = arith.constant true
  %1 = wf.dim %A, 0 : !matrix32
  %2 = wf.dim %A, 1 : !matrix32
  %3 = arith.constant 0 : index
  %4 = tensor.dim %b, %3 : tensor<?xf32>
  %5 = tensor.dim %x0, %3 : tensor<?xf32>
  %6 = arith.index_cast %1 : index to i64
  %7 = arith.index_cast %2 : index to i64
  %8 = arith.index_cast %4 : index to i64
  %9 = arith.cmpi ne, %6, %8 : i64
  %10 = arith.xori %9, %0 : i1
  cf.assert %10, "A must be a matrix, with a row for each element of b"
  %11 = arith.index_cast %5 : index to i64
  %12 = arith.cmpi ne, %11, %7 : i64
  %13 = arith.xori %12, %0 : i1
  cf.assert %13, "x0 must have an element for each column of A"
  %14 = arith.constant 100000000.0 : f64
  %15 = wf.map %b : tensor<?xf32> -> tensor<?xf32> {
  ^bb0(%16: f32):
    %17 = math.absf %16 : f32
    wf.yield %17 : f32
  }
  %18 = wf.nrm2 %15 : tensor<?xf32>
  %19 = arith.extf %18 : f32 to f64
  %20 = wf.map %b : tensor<?xf32> -> tensor<?xf64> {
  ^bb0(%21: f32):
    %22 = arith.extf %21 : f32 to f64
    wf.yield %22 : f64
  }
  %23 = arith.extf %tol : f32 to f64
  %24 = arith.mulf %23, %19 : f64
  %25 = arith.constant 1.1920928955078125e-07 : f32
  %26 = arith.maximumf %tol, %25 : f32
  %27 = arith.extf %26 : f32 to f64
  %28 = arith.mulf %27, %19 : f64
  %29 = arith.constant 0.0 : f64
  %30 = wf.map %20 : tensor<?xf64> -> tensor<?xi1> {
  ^bb0(%31: f64):
    %32 = arith.cmpf une, %31, %29 : f64
    wf.yield %32 : i1
  }
  %33 = wf.reduce or %30 : tensor<?xi1>
  %34 = arith.constant 0 : i64
  %35 = arith.constant 0.0 : f32
  %36 = wf.map %x0 : tensor<?xf32> -> tensor<?xf32> {
  ^bb0(%37: f32):
    %38 = arith.select %33, %37, %35 : f32
    wf.yield %38 : f32
  }
  %39 = tensor.splat %35[%5] : tensor<?xf32>
  %40 = arith.cmpi eq, %2, %5 : index
  cf.assert %40, "shapes (?, ?) and (?,) are not aligned"
  %41 = arith.cmpi eq, %1, %4 : index
  cf.assert %41, "operands could not be broadcast together with shapes (?,) (?,)"
  %42 = arith.constant 2.2250738585072014e-308 : f64
  %43 = arith.constant 1 : i64
  %44 = arith.constant 1.0 : f64
  %45 = arith.constant 2 : i64
  %46 = arith.constant 2.0 : f64
  %47 = arith.constant 4 : i64
  %48 = arith.constant 2.0 : f32
  %49 = arith.divf %26, %48 : f32
  %50 = arith.divf %28, %46 : f64
  %51 = arith.constant 0x7FF0000000000000 : f64
  %52 = arith.constant false
  %53 = arith.constant 4.76837158203125e-07 : f64
  %54 = wf.map %36 : tensor<?xf32> -> tensor<?xf32> {
  ^bb0(%55: f32):
    %56 = math.absf %55 : f32
    wf.yield %56 : f32
  }
  %57 = wf.nrm2 %54 : tensor<?xf32>
  %58, %59, %60, %61, %62, %63, %64, %65, %66, %67, %68, %69, %70 = scf.while (%71 = %0, %72 = %36, %73 = %34, %74 = %29, %75 = %29, %76 = %52, %77 = %36, %78 = %29, %79 = %29, %80 = %29, %81 = %29, %82 = %34, %83 = %57) : (i1, tensor<?xf32>, i64, f64, f64, i1, tensor<?xf32>, f64, f64, f64, f64, i64, f32) -> (i1, tensor<?xf32>, i64, f64, f64, i1, tensor<?xf32>, f64, f64, f64, f64, i64, f32) {
    scf.condition(%71) %71, %72, %73, %74, %75, %76, %77, %78, %79, %80, %81, %82, %83 : i1, tensor<?xf32>, i64, f64, f64, i1, tensor<?xf32>, f64, f64, f64, f64, i64, f32
  } do {
  ^bb0(%71: i1, %72: tensor<?xf32>, %73: i64, %74: f64, %75: f64, %76: i1, %77: tensor<?xf32>, %78: f64, %79: f64, %80: f64, %81: f64, %82: i64, %83: f32):
    %84 = wf.map %72 : tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%85: f32):
      %86 = arith.extf %85 : f32 to f64
      wf.yield %86 : f64
    }
    %87 = wf.spmv %A, %84 : !matrix32, tensor<?xf64>
    %88 = wf.map %20, %87 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%89: f64, %90: f64):
      %91 = arith.subf %89, %90 : f64
      wf.yield %91 : f64
    }
    %92 = wf.map %88 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%93: f64):
      %94 = math.absf %93 : f64
      wf.yield %94 : f64
    }
    %95 = wf.nrm2 %92 : tensor<?xf64>
    %96 = arith.maximumf %95, %42 : f64
    %97 = arith.divf %44, %96 : f64
    %98 = wf.map %88 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%99: f64):
      %100 = arith.mulf %99, %97 : f64
      wf.yield %100 : f64
    }
    %101 = wf.transpose %A : !matrix32
    %102 = wf.spmv %101, %98 : !matrix32, tensor<?xf64>
    %103 = arith.extf %83 : f32 to f64
    %104 = wf.map %102 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%105: f64):
      %106 = math.absf %105 : f64
      wf.yield %106 : f64
    }
    %107 = wf.nrm2 %104 : tensor<?xf64>
    %108 = arith.maximumf %107, %42 : f64
    %109 = arith.divf %44, %108 : f64
    %110 = wf.map %102 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%111: f64):
      %112 = arith.mulf %111, %109 : f64
      wf.yield %112 : f64
    }
    %113 = wf.map %88 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%114: f64):
      %115 = math.absf %114 : f64
      wf.yield %115 : f64
    }
    %116 = wf.nrm2 %113 : tensor<?xf64>
    %117 = wf.map %98 : tensor<?xf64> -> tensor<?xf32> {
    ^bb0(%118: f64):
      %119 = arith.truncf %118 : f64 to f32
      wf.yield %119 : f32
    }
    %120 = wf.map %110 : tensor<?xf64> -> tensor<?xf32> {
    ^bb0(%121: f64):
      %122 = arith.truncf %121 : f64 to f32
      wf.yield %122 : f32
    }
    %123 = arith.cmpi eq, %73, %34 : i64
    %124 = arith.mulf %27, %74 : f64
    %125 = arith.mulf %124, %103 : f64
    %126 = arith.addf %28, %125 : f64
    %127 = arith.maximumf %126, %42 : f64
    %128 = arith.divf %95, %127 : f64
    %129 = arith.maximumf %124, %42 : f64
    %130 = arith.divf %107, %129 : f64
    %131 = arith.minimumf %128, %130 : f64
    %132 = arith.mulf %124, %78 : f64
    %133 = arith.addf %28, %132 : f64
    %134 = arith.maximumf %133, %42 : f64
    %135 = arith.divf %79, %134 : f64
    %136 = arith.divf %80, %129 : f64
    %137 = arith.minimumf %135, %136 : f64
    %138 = arith.subf %95, %79 : f64
    %139 = math.absf %138 : f64
    %140 = arith.mulf %53, %79 : f64
    %141 = arith.cmpf ole, %139, %140 : f64
    %142 = arith.cmpf olt, %131, %137 : f64
    %143 = arith.cmpf olt, %95, %79 : f64
    %144 = arith.select %141, %142, %143 : i1
    %145 = arith.ori %123, %144 : i1
    %146 = arith.divf %137, %46 : f64
    %147 = arith.cmpf olt, %131, %146 : f64
    %148 = arith.andi %144, %147 : i1
    %149 = arith.ori %123, %148 : i1
    %150 = wf.map %72, %77 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%151: f32, %152: f32):
      %153 = arith.select %145, %151, %152 : f32
      wf.yield %153 : f32
    }
    %154 = arith.select %145, %103, %78 : f64
    %155 = arith.select %145, %95, %79 : f64
    %156 = arith.select %145, %107, %80 : f64
    %157 = arith.select %145, %116, %81 : f64
    %158 = arith.addi %82, %43 : i64
    %159 = arith.select %149, %34, %158 : i64
    %160 = math.isfinite %107 : f64
    %161 = arith.cmpf ogt, %107, %29 : f64
    %162 = arith.andi %160, %161 : i1
    %163 = arith.cmpi slt, %159, %47 : i64
    %164 = arith.andi %162, %163 : i1
    %165 = arith.cmpf olt, %75, %14 : f64
    %166 = arith.cmpi slt, %73, %max_iterations : i64
    %167 = arith.andi %165, %166 : i1
    %168 = arith.andi %164, %167 : i1
    %169 = arith.mulf %124, %154 : f64
    %170 = arith.addf %28, %169 : f64
    %171 = arith.maximumf %170, %42 : f64
    %172 = arith.divf %155, %171 : f64
    %173 = arith.divf %156, %129 : f64
    %174 = arith.minimumf %172, %173 : f64
    %175 = arith.cmpf ogt, %174, %44 : f64
    %176 = arith.andi %168, %175 : i1
    %177 = arith.select %123, %26, %49 : f32
    %178 = arith.select %123, %28, %50 : f64
    %179 = arith.select %176, %max_iterations, %34 : i64
    %180 = arith.cmpi slt, %73, %179 : i64
    %181 = arith.andi %165, %180 : i1
    %182 = arith.extf %177 : f32 to f64
    %183, %184, %185, %186, %187, %188, %189, %190, %191, %192, %193, %194, %195, %196 = scf.while (%197 = %181, %198 = %120, %199 = %120, %200 = %117, %201 = %29, %202 = %95, %203 = %29, %204 = %73, %205 = %74, %206 = %75, %207 = %76, %208 = %107, %209 = %39, %210 = %107) : (i1, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, f64, f64, f64, i64, f64, f64, i1, f64, tensor<?xf32>, f64) -> (i1, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, f64, f64, f64, i64, f64, f64, i1, f64, tensor<?xf32>, f64) {
      scf.condition(%197) %197, %198, %199, %200, %201, %202, %203, %204, %205, %206, %207, %208, %209, %210 : i1, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, f64, f64, f64, i64, f64, f64, i1, f64, tensor<?xf32>, f64
    } do {
    ^bb0(%197: i1, %198: tensor<?xf32>, %199: tensor<?xf32>, %200: tensor<?xf32>, %201: f64, %202: f64, %203: f64, %204: i64, %205: f64, %206: f64, %207: i1, %208: f64, %209: tensor<?xf32>, %210: f64):
      %211 = arith.negf %210 : f64
      %212 = wf.spmv %A, %199 : !matrix32, tensor<?xf32>
      %213 = arith.truncf %211 : f64 to f32
      %214 = wf.map %200 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%215: f32):
        %216 = arith.mulf %213, %215 : f32
        wf.yield %216 : f32
      }
      %217 = wf.map %214, %212 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%218: f32, %219: f32):
        %220 = arith.addf %218, %219 : f32
        wf.yield %220 : f32
      }
      %221 = wf.map %217 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%222: f32):
        %223 = math.absf %222 : f32
        wf.yield %223 : f32
      }
      %224 = wf.nrm2 %221 : tensor<?xf32>
      %225 = arith.extf %224 : f32 to f64
      %226 = arith.divf %44, %225 : f64
      %227 = math.isfinite %226 : f64
      %228 = arith.select %227, %226, %29 : f64
      %229 = arith.truncf %228 : f64 to f32
      %230 = wf.map %217 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%231: f32):
        %232 = arith.mulf %229, %231 : f32
        wf.yield %232 : f32
      }
      %233 = math.absf %210 : f64
      %234 = math.absf %225 : f64
      %235 = arith.maximumf %233, %234 : f64
      %236 = arith.minimumf %233, %234 : f64
      %237 = arith.cmpf oeq, %235, %29 : f64
      %238 = arith.divf %236, %235 : f64
      %239 = arith.mulf %238, %238 : f64
      %240 = arith.addf %44, %239 : f64
      %241 = math.sqrt %240 : f64
      %242 = arith.mulf %235, %241 : f64
      %243 = arith.select %237, %29, %242 : f64
      %244 = math.isinf %210 : f64
      %245 = math.isinf %225 : f64
      %246 = arith.ori %244, %245 : i1
      %247 = arith.select %246, %51, %243 : f64
      %248 = math.absf %201 : f64
      %249 = math.absf %247 : f64
      %250 = arith.maximumf %248, %249 : f64
      %251 = arith.minimumf %248, %249 : f64
      %252 = arith.cmpf oeq, %250, %29 : f64
      %253 = arith.divf %251, %250 : f64
      %254 = arith.mulf %253, %253 : f64
      %255 = arith.addf %44, %254 : f64
      %256 = math.sqrt %255 : f64
      %257 = arith.mulf %250, %256 : f64
      %258 = arith.select %252, %29, %257 : f64
      %259 = math.isinf %201 : f64
      %260 = math.isinf %247 : f64
      %261 = arith.ori %259, %260 : i1
      %262 = arith.select %261, %51, %258 : f64
      %263 = arith.negf %225 : f64
      %264 = wf.spmv %101, %230 : !matrix32, tensor<?xf32>
      %265 = arith.truncf %263 : f64 to f32
      %266 = wf.map %199 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%267: f32):
        %268 = arith.mulf %265, %267 : f32
        wf.yield %268 : f32
      }
      %269 = wf.map %266, %264 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%270: f32, %271: f32):
        %272 = arith.addf %270, %271 : f32
        wf.yield %272 : f32
      }
      %273 = wf.map %269 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%274: f32):
        %275 = math.absf %274 : f32
        wf.yield %275 : f32
      }
      %276 = wf.nrm2 %273 : tensor<?xf32>
      %277 = arith.extf %276 : f32 to f64
      %278 = arith.divf %44, %277 : f64
      %279 = math.isfinite %278 : f64
      %280 = arith.select %279, %278, %29 : f64
      %281 = arith.truncf %280 : f64 to f32
      %282 = wf.map %269 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%283: f32):
        %284 = arith.mulf %281, %283 : f32
        wf.yield %284 : f32
      }
      %285 = math.absf %208 : f64
      %286 = arith.maximumf %285, %234 : f64
      %287 = arith.minimumf %285, %234 : f64
      %288 = arith.cmpf oeq, %286, %29 : f64
      %289 = arith.divf %287, %286 : f64
      %290 = arith.mulf %289, %289 : f64
      %291 = arith.addf %44, %290 : f64
      %292 = math.sqrt %291 : f64
      %293 = arith.mulf %286, %292 : f64
      %294 = arith.select %288, %29, %293 : f64
      %295 = math.isinf %208 : f64
      %296 = arith.ori %295, %245 : i1
      %297 = arith.select %296, %51, %294 : f64
      %298 = arith.divf %208, %297 : f64
      %299 = arith.divf %225, %297 : f64
      %300 = arith.divf %44, %297 : f64
      %301 = arith.truncf %300 : f64 to f32
      %302 = wf.map %198 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%303: f32):
        %304 = arith.mulf %301, %303 : f32
        wf.yield %304 : f32
      }
      %305 = arith.mulf %298, %202 : f64
      %306 = arith.truncf %305 : f64 to f32
      %307 = wf.map %302 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%308: f32):
        %309 = arith.mulf %306, %308 : f32
        wf.yield %309 : f32
      }
      %310 = wf.map %307, %209 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%311: f32, %312: f32):
        %313 = arith.addf %311, %312 : f32
        wf.yield %313 : f32
      }
      %314 = arith.negf %299 : f64
      %315 = arith.mulf %314, %277 : f64
      %316 = arith.truncf %315 : f64 to f32
      %317 = wf.map %302 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%318: f32):
        %319 = arith.mulf %316, %318 : f32
        wf.yield %319 : f32
      }
      %320 = wf.map %317, %282 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%321: f32, %322: f32):
        %323 = arith.addf %321, %322 : f32
        wf.yield %323 : f32
      }
      %324 = arith.negf %298 : f64
      %325 = arith.mulf %324, %277 : f64
      %326 = arith.mulf %299, %202 : f64
      %327 = wf.map %302 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%328: f32):
        %329 = math.absf %328 : f32
        wf.yield %329 : f32
      }
      %330 = wf.nrm2 %327 : tensor<?xf32>
      %331 = arith.extf %330 : f32 to f64
      %332 = math.absf %203 : f64
      %333 = math.absf %331 : f64
      %334 = arith.maximumf %332, %333 : f64
      %335 = arith.minimumf %332, %333 : f64
      %336 = arith.cmpf oeq, %334, %29 : f64
      %337 = arith.divf %335, %334 : f64
      %338 = arith.mulf %337, %337 : f64
      %339 = arith.addf %44, %338 : f64
      %340 = math.sqrt %339 : f64
      %341 = arith.mulf %334, %340 : f64
      %342 = arith.select %336, %29, %341 : f64
      %343 = math.isinf %203 : f64
      %344 = math.isinf %331 : f64
      %345 = arith.ori %343, %344 : i1
      %346 = arith.select %345, %51, %342 : f64
      %347 = arith.maximumf %205, %262 : f64
      %348 = wf.map %72, %310 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%349: f32, %350: f32):
        %351 = arith.addf %349, %350 : f32
        wf.yield %351 : f32
      }
      %352 = wf.map %348 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%353: f32):
        %354 = math.absf %353 : f32
        wf.yield %354 : f32
      }
      %355 = wf.nrm2 %352 : tensor<?xf32>
      %356 = arith.extf %355 : f32 to f64
      %357 = math.absf %325 : f64
      %358 = arith.mulf %182, %347 : f64
      %359 = arith.mulf %358, %356 : f64
      %360 = arith.addf %178, %359 : f64
      %361 = arith.maximumf %360, %42 : f64
      %362 = arith.divf %326, %361 : f64
      %363 = arith.maximumf %358, %42 : f64
      %364 = arith.divf %357, %363 : f64
      %365 = arith.minimumf %362, %364 : f64
      %366 = arith.cmpf ole, %365, %44 : f64
      %367 = arith.addi %204, %43 : i64
      %368 = arith.mulf %262, %346 : f64
      %369 = arith.maximumf %206, %368 : f64
      %370 = arith.ori %207, %366 : i1
      %371 = arith.xori %366, %0 : i1
      %372 = arith.cmpf olt, %369, %14 : f64
      %373 = arith.cmpi slt, %367, %179 : i64
      %374 = arith.andi %372, %373 : i1
      %375 = arith.andi %371, %374 : i1
      scf.yield %375, %320, %282, %230, %262, %326, %346, %367, %347, %369, %370, %325, %310, %277 : i1, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, f64, f64, f64, i64, f64, f64, i1, f64, tensor<?xf32>, f64
    }
    %376 = wf.map %72, %195 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%377: f32, %378: f32):
      %379 = arith.addf %377, %378 : f32
      wf.yield %379 : f32
    }
    %380 = wf.map %376 : tensor<?xf32> -> tensor<?xi1> {
    ^bb0(%381: f32):
      %382 = math.isfinite %381 : f32
      wf.yield %382 : i1
    }
    %383 = wf.map %380, %376, %72 : tensor<?xi1>, tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%384: i1, %385: f32, %386: f32):
      %387 = arith.select %384, %385, %386 : f32
      wf.yield %387 : f32
    }
    %388 = wf.map %383 : tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%389: f32):
      %390 = math.absf %389 : f32
      wf.yield %390 : f32
    }
    %391 = wf.nrm2 %388 : tensor<?xf32>
    scf.yield %176, %383, %190, %191, %192, %193, %150, %154, %155, %156, %157, %159, %391 : i1, tensor<?xf32>, i64, f64, f64, i1, tensor<?xf32>, f64, f64, f64, f64, i64, f32
  }
  %392 = arith.mulf %23, %61 : f64
  %393 = arith.mulf %392, %65 : f64
  %394 = arith.addf %24, %393 : f64
  %395 = arith.maximumf %394, %42 : f64
  %396 = arith.divf %66, %395 : f64
  %397 = arith.maximumf %392, %42 : f64
  %398 = arith.divf %67, %397 : f64
  %399 = arith.mulf %27, %61 : f64
  %400 = arith.mulf %399, %65 : f64
  %401 = arith.addf %28, %400 : f64
  %402 = arith.maximumf %401, %42 : f64
  %403 = arith.divf %66, %402 : f64
  %404 = arith.maximumf %399, %42 : f64
  %405 = arith.divf %67, %404 : f64
  %406 = arith.mulf %53, %61 : f64
  %407 = arith.mulf %61, %65 : f64
  %408 = arith.divf %407, %66 : f64
  %409 = arith.addf %44, %408 : f64
  %410 = arith.mulf %406, %409 : f64
  %411 = arith.cmpf ole, %67, %410 : f64
  %412 = arith.cmpi eq, %60, %34 : i64
  %413 = arith.cmpf oeq, %67, %29 : f64
  %414 = arith.andi %412, %413 : i1
  %415 = arith.cmpf ole, %396, %44 : f64
  %416 = arith.cmpf ole, %398, %44 : f64
  %417 = arith.cmpf oge, %62, %14 : f64
  %418 = arith.cmpf ole, %403, %44 : f64
  %419 = arith.cmpf ole, %405, %44 : f64
  %420 = arith.andi %63, %411 : i1
  %421 = arith.ori %419, %420 : i1
  %422 = arith.cmpi sge, %69, %47 : i64
  %423 = arith.constant 3 : i64
  %424 = arith.constant 5 : i64
  %425 = arith.constant 6 : i64
  %426 = arith.constant 7 : i64
  %427 = arith.select %422, %425, %426 : i64
  %428 = arith.select %421, %424, %427 : i64
  %429 = arith.select %418, %47, %428 : i64
  %430 = arith.select %417, %423, %429 : i64
  %431 = arith.select %416, %45, %430 : i64
  %432 = arith.select %415, %43, %431 : i64
  %433 = arith.select %414, %34, %432 : i64
  %434 = arith.truncf %68 : f64 to f32
  return %64, %60, %433, %434 : tensor<?xf32>, i64, i64, f32
}

func.func @lsqr_csr_f64(%A: !wf.matrix<csr, f64, i32>, %b: tensor<?xf64>, %x0: tensor<?xf64>, %tol: f64, %max_iterations: i64) -> (tensor<?xf64> {wf.may_alias = [2]}, i64, i64, f64) {
  %0 = arith.constant true
  %1 = wf.dim %A, 0 : !wf.matrix<csr, f64, i32>
  %2 = wf.dim %A, 1 : !wf.matrix<csr, f64, i32>
  %3 = arith.constant 0 : index
  %4 = tensor.dim %b, %3 : tensor<?xf64>
  %5 = tensor.dim %x0, %3 : tensor<?xf64>
  %6 = arith.index_cast %1 : index to i64
  %7 = arith.index_cast %2 : index to i64
  %8 = arith.index_cast %4 : index to i64
  %9 = arith.cmpi ne, %6, %8 : i64
  %10 = arith.xori %9, %0 : i1
  cf.assert %10, "A must be a matrix, with a row for each element of b"
  %11 = arith.index_cast %5 : index to i64
  %12 = arith.cmpi ne, %11, %7 : i64
  %13 = arith.xori %12, %0 : i1
  cf.assert %13, "x0 must have an element for each column of A"
  %14 = arith.constant 100000000.0 : f64
  %15 = wf.map %b : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%16: f64):
    %17 = math.absf %16 : f64
    wf.yield %17 : f64
  }
  %18 = wf.nrm2 %15 : tensor<?xf64>
  %19 = arith.mulf %tol, %18 : f64
  %20 = arith.constant 2.220446049250313e-16 : f64
  %21 = arith.maximumf %tol, %20 : f64
  %22 = arith.mulf %21, %18 : f64
  %23 = arith.constant 0.0 : f64
  %24 = wf.map %b : tensor<?xf64> -> tensor<?xi1> {
  ^bb0(%25: f64):
    %26 = arith.cmpf une, %25, %23 : f64
    wf.yield %26 : i1
  }
  %27 = wf.reduce or %24 : tensor<?xi1>
  %28 = arith.constant 0 : i64
  %29 = wf.map %x0 : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%30: f64):
    %31 = arith.select %27, %30, %23 : f64
    wf.yield %31 : f64
  }
  %32 = tensor.splat %23[%5] : tensor<?xf64>
  %33 = arith.cmpi eq, %2, %5 : index
  cf.assert %33, "shapes (?, ?) and (?,) are not aligned"
  %34 = arith.cmpi eq, %1, %4 : index
  cf.assert %34, "operands could not be broadcast together with shapes (?,) (?,)"
  %35 = arith.constant 2.2250738585072014e-308 : f64
  %36 = arith.constant 1 : i64
  %37 = arith.constant 1.0 : f64
  %38 = arith.constant 2 : i64
  %39 = arith.constant 2.0 : f64
  %40 = arith.constant 4 : i64
  %41 = arith.divf %21, %39 : f64
  %42 = arith.divf %22, %39 : f64
  %43 = arith.constant 0x7FF0000000000000 : f64
  %44 = arith.constant false
  %45 = arith.constant 8.881784197001252e-16 : f64
  %46 = wf.map %29 : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%47: f64):
    %48 = math.absf %47 : f64
    wf.yield %48 : f64
  }
  %49 = wf.nrm2 %46 : tensor<?xf64>
  %50, %51, %52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62 = scf.while (%63 = %0, %64 = %29, %65 = %28, %66 = %23, %67 = %23, %68 = %44, %69 = %29, %70 = %23, %71 = %23, %72 = %23, %73 = %23, %74 = %28, %75 = %49) : (i1, tensor<?xf64>, i64, f64, f64, i1, tensor<?xf64>, f64, f64, f64, f64, i64, f64) -> (i1, tensor<?xf64>, i64, f64, f64, i1, tensor<?xf64>, f64, f64, f64, f64, i64, f64) {
    scf.condition(%63) %63, %64, %65, %66, %67, %68, %69, %70, %71, %72, %73, %74, %75 : i1, tensor<?xf64>, i64, f64, f64, i1, tensor<?xf64>, f64, f64, f64, f64, i64, f64
  } do {
  ^bb0(%63: i1, %64: tensor<?xf64>, %65: i64, %66: f64, %67: f64, %68: i1, %69: tensor<?xf64>, %70: f64, %71: f64, %72: f64, %73: f64, %74: i64, %75: f64):
    %76 = wf.spmv %A, %64 : !wf.matrix<csr, f64, i32>, tensor<?xf64>
    %77 = wf.map %b, %76 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%78: f64, %79: f64):
      %80 = arith.subf %78, %79 : f64
      wf.yield %80 : f64
    }
    %81 = wf.map %77 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%82: f64):
      %83 = math.absf %82 : f64
      wf.yield %83 : f64
    }
    %84 = wf.nrm2 %81 : tensor<?xf64>
    %85 = arith.maximumf %84, %35 : f64
    %86 = arith.divf %37, %85 : f64
    %87 = wf.map %77 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%88: f64):
      %89 = arith.mulf %88, %86 : f64
      wf.yield %89 : f64
    }
    %90 = wf.transpose %A : !wf.matrix<csr, f64, i32>
    %91 = wf.spmv %90, %87 : !wf.matrix<csr, f64, i32>, tensor<?xf64>
    %92 = wf.map %91 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%93: f64):
      %94 = math.absf %93 : f64
      wf.yield %94 : f64
    }
    %95 = wf.nrm2 %92 : tensor<?xf64>
    %96 = arith.maximumf %95, %35 : f64
    %97 = arith.divf %37, %96 : f64
    %98 = wf.map %91 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%99: f64):
      %100 = arith.mulf %99, %97 : f64
      wf.yield %100 : f64
    }
    %101 = wf.map %77 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%102: f64):
      %103 = math.absf %102 : f64
      wf.yield %103 : f64
    }
    %104 = wf.nrm2 %101 : tensor<?xf64>
    %105 = arith.cmpi eq, %65, %28 : i64
    %106 = arith.mulf %21, %66 : f64
    %107 = arith.mulf %106, %75 : f64
    %108 = arith.addf %22, %107 : f64
    %109 = arith.maximumf %108, %35 : f64
    %110 = arith.divf %84, %109 : f64
    %111 = arith.maximumf %106, %35 : f64
    %112 = arith.divf %95, %111 : f64
    %113 = arith.minimumf %110, %112 : f64
    %114 = arith.mulf %106, %70 : f64
    %115 = arith.addf %22, %114 : f64
    %116 = arith.maximumf %115, %35 : f64
    %117 = arith.divf %71, %116 : f64
    %118 = arith.divf %72, %111 : f64
    %119 = arith.minimumf %117, %118 : f64
    %120 = arith.subf %84, %71 : f64
    %121 = math.absf %120 : f64
    %122 = arith.mulf %45, %71 : f64
    %123 = arith.cmpf ole, %121, %122 : f64
    %124 = arith.cmpf olt, %113, %119 : f64
    %125 = arith.cmpf olt, %84, %71 : f64
    %126 = arith.select %123, %124, %125 : i1
    %127 = arith.ori %105, %126 : i1
    %128 = arith.divf %119, %39 : f64
    %129 = arith.cmpf olt, %113, %128 : f64
    %130 = arith.andi %126, %129 : i1
    %131 = arith.ori %105, %130 : i1
    %132 = wf.map %64, %69 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%133: f64, %134: f64):
      %135 = arith.select %127, %133, %134 : f64
      wf.yield %135 : f64
    }
    %136 = arith.select %127, %75, %70 : f64
    %137 = arith.select %127, %84, %71 : f64
    %138 = arith.select %127, %95, %72 : f64
    %139 = arith.select %127, %104, %73 : f64
    %140 = arith.addi %74, %36 : i64
    %141 = arith.select %131, %28, %140 : i64
    %142 = math.isfinite %95 : f64
    %143 = arith.cmpf ogt, %95, %23 : f64
    %144 = arith.andi %142, %143 : i1
    %145 = arith.cmpi slt, %141, %40 : i64
    %146 = arith.andi %144, %145 : i1
    %147 = arith.cmpf olt, %67, %14 : f64
    %148 = arith.cmpi slt, %65, %max_iterations : i64
    %149 = arith.andi %147, %148 : i1
    %150 = arith.andi %146, %149 : i1
    %151 = arith.mulf %106, %136 : f64
    %152 = arith.addf %22, %151 : f64
    %153 = arith.maximumf %152, %35 : f64
    %154 = arith.divf %137, %153 : f64
    %155 = arith.divf %138, %111 : f64
    %156 = arith.minimumf %154, %155 : f64
    %157 = arith.cmpf ogt, %156, %37 : f64
    %158 = arith.andi %150, %157 : i1
    %159 = arith.select %105, %21, %41 : f64
    %160 = arith.select %105, %22, %42 : f64
    %161 = arith.select %158, %max_iterations, %28 : i64
    %162 = arith.cmpi slt, %65, %161 : i64
    %163 = arith.andi %147, %162 : i1
    %164, %165, %166, %167, %168, %169, %170, %171, %172, %173, %174, %175, %176, %177 = scf.while (%178 = %163, %179 = %98, %180 = %98, %181 = %87, %182 = %23, %183 = %84, %184 = %23, %185 = %65, %186 = %66, %187 = %67, %188 = %68, %189 = %95, %190 = %32, %191 = %95) : (i1, tensor<?xf64>, tensor<?xf64>, tensor<?xf64>, f64, f64, f64, i64, f64, f64, i1, f64, tensor<?xf64>, f64) -> (i1, tensor<?xf64>, tensor<?xf64>, tensor<?xf64>, f64, f64, f64, i64, f64, f64, i1, f64, tensor<?xf64>, f64) {
      scf.condition(%178) %178, %179, %180, %181, %182, %183, %184, %185, %186, %187, %188, %189, %190, %191 : i1, tensor<?xf64>, tensor<?xf64>, tensor<?xf64>, f64, f64, f64, i64, f64, f64, i1, f64, tensor<?xf64>, f64
    } do {
    ^bb0(%178: i1, %179: tensor<?xf64>, %180: tensor<?xf64>, %181: tensor<?xf64>, %182: f64, %183: f64, %184: f64, %185: i64, %186: f64, %187: f64, %188: i1, %189: f64, %190: tensor<?xf64>, %191: f64):
      %192 = arith.negf %191 : f64
      %193 = wf.spmv %A, %180 : !wf.matrix<csr, f64, i32>, tensor<?xf64>
      %194 = wf.map %181 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%195: f64):
        %196 = arith.mulf %192, %195 : f64
        wf.yield %196 : f64
      }
      %197 = wf.map %194, %193 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%198: f64, %199: f64):
        %200 = arith.addf %198, %199 : f64
        wf.yield %200 : f64
      }
      %201 = wf.map %197 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%202: f64):
        %203 = math.absf %202 : f64
        wf.yield %203 : f64
      }
      %204 = wf.nrm2 %201 : tensor<?xf64>
      %205 = arith.divf %37, %204 : f64
      %206 = math.isfinite %205 : f64
      %207 = arith.select %206, %205, %23 : f64
      %208 = wf.map %197 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%209: f64):
        %210 = arith.mulf %207, %209 : f64
        wf.yield %210 : f64
      }
      %211 = math.absf %191 : f64
      %212 = math.absf %204 : f64
      %213 = arith.maximumf %211, %212 : f64
      %214 = arith.minimumf %211, %212 : f64
      %215 = arith.cmpf oeq, %213, %23 : f64
      %216 = arith.divf %214, %213 : f64
      %217 = arith.mulf %216, %216 : f64
      %218 = arith.addf %37, %217 : f64
      %219 = math.sqrt %218 : f64
      %220 = arith.mulf %213, %219 : f64
      %221 = arith.select %215, %23, %220 : f64
      %222 = math.isinf %191 : f64
      %223 = math.isinf %204 : f64
      %224 = arith.ori %222, %223 : i1
      %225 = arith.select %224, %43, %221 : f64
      %226 = math.absf %182 : f64
      %227 = math.absf %225 : f64
      %228 = arith.maximumf %226, %227 : f64
      %229 = arith.minimumf %226, %227 : f64
      %230 = arith.cmpf oeq, %228, %23 : f64
      %231 = arith.divf %229, %228 : f64
      %232 = arith.mulf %231, %231 : f64
      %233 = arith.addf %37, %232 : f64
      %234 = math.sqrt %233 : f64
      %235 = arith.mulf %228, %234 : f64
      %236 = arith.select %230, %23, %235 : f64
      %237 = math.isinf %182 : f64
      %238 = math.isinf %225 : f64
      %239 = arith.ori %237, %238 : i1
      %240 = arith.select %239, %43, %236 : f64
      %241 = arith.negf %204 : f64
      %242 = wf.spmv %90, %208 : !wf.matrix<csr, f64, i32>, tensor<?xf64>
      %243 = wf.map %180 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%244: f64):
        %245 = arith.mulf %241, %244 : f64
        wf.yield %245 : f64
      }
      %246 = wf.map %243, %242 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%247: f64, %248: f64):
        %249 = arith.addf %247, %248 : f64
        wf.yield %249 : f64
      }
      %250 = wf.map %246 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%251: f64):
        %252 = math.absf %251 : f64
        wf.yield %252 : f64
      }
      %253 = wf.nrm2 %250 : tensor<?xf64>
      %254 = arith.divf %37, %253 : f64
      %255 = math.isfinite %254 : f64
      %256 = arith.select %255, %254, %23 : f64
      %257 = wf.map %246 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%258: f64):
        %259 = arith.mulf %256, %258 : f64
        wf.yield %259 : f64
      }
      %260 = math.absf %189 : f64
      %261 = arith.maximumf %260, %212 : f64
      %262 = arith.minimumf %260, %212 : f64
      %263 = arith.cmpf oeq, %261, %23 : f64
      %264 = arith.divf %262, %261 : f64
      %265 = arith.mulf %264, %264 : f64
      %266 = arith.addf %37, %265 : f64
      %267 = math.sqrt %266 : f64
      %268 = arith.mulf %261, %267 : f64
      %269 = arith.select %263, %23, %268 : f64
      %270 = math.isinf %189 : f64
      %271 = arith.ori %270, %223 : i1
      %272 = arith.select %271, %43, %269 : f64
      %273 = arith.divf %189, %272 : f64
      %274 = arith.divf %204, %272 : f64
      %275 = arith.divf %37, %272 : f64
      %276 = wf.map %179 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%277: f64):
        %278 = arith.mulf %275, %277 : f64
        wf.yield %278 : f64
      }
      %279 = arith.mulf %273, %183 : f64
      %280 = wf.map %276 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%281: f64):
        %282 = arith.mulf %279, %281 : f64
        wf.yield %282 : f64
      }
      %283 = wf.map %280, %190 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%284: f64, %285: f64):
        %286 = arith.addf %284, %285 : f64
        wf.yield %286 : f64
      }
      %287 = arith.negf %274 : f64
      %288 = arith.mulf %287, %253 : f64
      %289 = wf.map %276 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%290: f64):
        %291 = arith.mulf %288, %290 : f64
        wf.yield %291 : f64
      }
      %292 = wf.map %289, %257 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%293: f64, %294: f64):
        %295 = arith.addf %293, %294 : f64
        wf.yield %295 : f64
      }
      %296 = arith.negf %273 : f64
      %297 = arith.mulf %296, %253 : f64
      %298 = arith.mulf %274, %183 : f64
      %299 = wf.map %276 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%300: f64):
        %301 = math.absf %300 : f64
        wf.yield %301 : f64
      }
      %302 = wf.nrm2 %299 : tensor<?xf64>
      %303 = math.absf %184 : f64
      %304 = math.absf %302 : f64
      %305 = arith.maximumf %303, %304 : f64
      %306 = arith.minimumf %303, %304 : f64
      %307 = arith.cmpf oeq, %305, %23 : f64
      %308 = arith.divf %306, %305 : f64
      %309 = arith.mulf %308, %308 : f64
      %310 = arith.addf %37, %309 : f64
      %311 = math.sqrt %310 : f64
      %312 = arith.mulf %305, %311 : f64
      %313 = arith.select %307, %23, %312 : f64
      %314 = math.isinf %184 : f64
      %315 = math.isinf %302 : f64
      %316 = arith.ori %314, %315 : i1
      %317 = arith.select %316, %43, %313 : f64
      %318 = arith.maximumf %186, %240 : f64
      %319 = wf.map %64, %283 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%320: f64, %321: f64):
        %322 = arith.addf %320, %321 : f64
        wf.yield %322 : f64
      }
      %323 = wf.map %319 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%324: f64):
        %325 = math.absf %324 : f64
        wf.yield %325 : f64
      }
      %326 = wf.nrm2 %323 : tensor<?xf64>
      %327 = math.absf %297 : f64
      %328 = arith.mulf %159, %318 : f64
      %329 = arith.mulf %328, %326 : f64
      %330 = arith.addf %160, %329 : f64
      %331 = arith.maximumf %330, %35 : f64
      %332 = arith.divf %298, %331 : f64
      %333 = arith.maximumf %328, %35 : f64
      %334 = arith.divf %327, %333 : f64
      %335 = arith.minimumf %332, %334 : f64
      %336 = arith.cmpf ole, %335, %37 : f64
      %337 = arith.addi %185, %36 : i64
      %338 = arith.mulf %240, %317 : f64
      %339 = arith.maximumf %187, %338 : f64
      %340 = arith.ori %188, %336 : i1
      %341 = arith.xori %336, %0 : i1
      %342 = arith.cmpf olt, %339, %14 : f64
      %343 = arith.cmpi slt, %337, %161 : i64
      %344 = arith.andi %342, %343 : i1
      %345 = arith.andi %341, %344 : i1
      scf.yield %345, %292, %257, %208, %240, %298, %317, %337, %318, %339, %340, %297, %283, %253 : i1, tensor<?xf64>, tensor<?xf64>, tensor<?xf64>, f64, f64, f64, i64, f64, f64, i1, f64, tensor<?xf64>, f64
    }
    %346 = wf.map %64, %176 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%347: f64, %348: f64):
      %349 = arith.addf %347, %348 : f64
      wf.yield %349 : f64
    }
    %350 = wf.map %346 : tensor<?xf64> -> tensor<?xi1> {
    ^bb0(%351: f64):
      %352 = math.isfinite %351 : f64
      wf.yield %352 : i1
    }
    %353 = wf.map %350, %346, %64 : tensor<?xi1>, tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%354: i1, %355: f64, %356: f64):
      %357 = arith.select %354, %355, %356 : f64
      wf.yield %357 : f64
    }
    %358 = wf.map %353 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%359: f64):
      %360 = math.absf %359 : f64
      wf.yield %360 : f64
    }
    %361 = wf.nrm2 %358 : tensor<?xf64>
    scf.yield %158, %353, %171, %172, %173, %174, %132, %136, %137, %138, %139, %141, %361 : i1, tensor<?xf64>, i64, f64, f64, i1, tensor<?xf64>, f64, f64, f64, f64, i64, f64
  }
  %362 = arith.mulf %tol, %53 : f64
  %363 = arith.mulf %362, %57 : f64
  %364 = arith.addf %19, %363 : f64
  %365 = arith.maximumf %364, %35 : f64
  %366 = arith.divf %58, %365 : f64
  %367 = arith.maximumf %362, %35 : f64
  %368 = arith.divf %59, %367 : f64
  %369 = arith.mulf %21, %53 : f64
  %370 = arith.mulf %369, %57 : f64
  %371 = arith.addf %22, %370 : f64
  %372 = arith.maximumf %371, %35 : f64
  %373 = arith.divf %58, %372 : f64
  %374 = arith.maximumf %369, %35 : f64
  %375 = arith.divf %59, %374 : f64
  %376 = arith.mulf %45, %53 : f64
  %377 = arith.mulf %53, %57 : f64
  %378 = arith.divf %377, %58 : f64
  %379 = arith.addf %37, %378 : f64
  %380 = arith.mulf %376, %379 : f64
  %381 = arith.cmpf ole, %59, %380 : f64
  %382 = arith.cmpi eq, %52, %28 : i64
  %383 = arith.cmpf oeq, %59, %23 : f64
  %384 = arith.andi %382, %383 : i1
  %385 = arith.cmpf ole, %366, %37 : f64
  %386 = arith.cmpf ole, %368, %37 : f64
  %387 = arith.cmpf oge, %54, %14 : f64
  %388 = arith.cmpf ole, %373, %37 : f64
  %389 = arith.cmpf ole, %375, %37 : f64
  %390 = arith.andi %55, %381 : i1
  %391 = arith.ori %389, %390 : i1
  %392 = arith.cmpi sge, %61, %40 : i64
  %393 = arith.constant 3 : i64
  %394 = arith.constant 5 : i64
  %395 = arith.constant 6 : i64
  %396 = arith.constant 7 : i64
  %397 = arith.select %392, %395, %396 : i64
  %398 = arith.select %391, %394, %397 : i64
  %399 = arith.select %388, %40, %398 : i64
  %400 = arith.select %387, %393, %399 : i64
  %401 = arith.select %386, %38, %400 : i64
  %402 = arith.select %385, %36, %401 : i64
  %403 = arith.select %384, %28, %402 : i64
  return %56, %52, %403, %60 : tensor<?xf64>, i64, i64, f64
}

func.func @lsqr_csr_f32(%A: !wf.matrix<csr, f32, i32>, %b: tensor<?xf32>, %x0: tensor<?xf32>, %tol: f32, %max_iterations: i64) -> (tensor<?xf32> {wf.may_alias = [2]}, i64, i64, f32) {
  %0 = arith.constant true
  %1 = wf.dim %A, 0 : !wf.matrix<csr, f32, i32>
  %2 = wf.dim %A, 1 : !wf.matrix<csr, f32, i32>
  %3 = arith.constant 0 : index
  %4 = tensor.dim %b, %3 : tensor<?xf32>
  %5 = tensor.dim %x0, %3 : tensor<?xf32>
  %6 = arith.index_cast %1 : index to i64
  %7 = arith.index_cast %2 : index to i64
  %8 = arith.index_cast %4 : index to i64
  %9 = arith.cmpi ne, %6, %8 : i64
  %10 = arith.xori %9, %0 : i1
  cf.assert %10, "A must be a matrix, with a row for each element of b"
  %11 = arith.index_cast %5 : index to i64
  %12 = arith.cmpi ne, %11, %7 : i64
  %13 = arith.xori %12, %0 : i1
  cf.assert %13, "x0 must have an element for each column of A"
  %14 = arith.constant 100000000.0 : f64
  %15 = wf.map %b : tensor<?xf32> -> tensor<?xf32> {
  ^bb0(%16: f32):
    %17 = math.absf %16 : f32
    wf.yield %17 : f32
  }
  %18 = wf.nrm2 %15 : tensor<?xf32>
  %19 = arith.extf %18 : f32 to f64
  %20 = wf.map %b : tensor<?xf32> -> tensor<?xf64> {
  ^bb0(%21: f32):
    %22 = arith.extf %21 : f32 to f64
    wf.yield %22 : f64
  }
  %23 = arith.extf %tol : f32 to f64
  %24 = arith.mulf %23, %19 : f64
  %25 = arith.constant 1.1920928955078125e-07 : f32
  %26 = arith.maximumf %tol, %25 : f32
  %27 = arith.extf %26 : f32 to f64
  %28 = arith.mulf %27, %19 : f64
  %29 = arith.constant 0.0 : f64
  %30 = wf.map %20 : tensor<?xf64> -> tensor<?xi1> {
  ^bb0(%31: f64):
    %32 = arith.cmpf une, %31, %29 : f64
    wf.yield %32 : i1
  }
  %33 = wf.reduce or %30 : tensor<?xi1>
  %34 = arith.constant 0 : i64
  %35 = arith.constant 0.0 : f32
  %36 = wf.map %x0 : tensor<?xf32> -> tensor<?xf32> {
  ^bb0(%37: f32):
    %38 = arith.select %33, %37, %35 : f32
    wf.yield %38 : f32
  }
  %39 = tensor.splat %35[%5] : tensor<?xf32>
  %40 = arith.cmpi eq, %2, %5 : index
  cf.assert %40, "shapes (?, ?) and (?,) are not aligned"
  %41 = arith.cmpi eq, %1, %4 : index
  cf.assert %41, "operands could not be broadcast together with shapes (?,) (?,)"
  %42 = arith.constant 2.2250738585072014e-308 : f64
  %43 = arith.constant 1 : i64
  %44 = arith.constant 1.0 : f64
  %45 = arith.constant 2 : i64
  %46 = arith.constant 2.0 : f64
  %47 = arith.constant 4 : i64
  %48 = arith.constant 2.0 : f32
  %49 = arith.divf %26, %48 : f32
  %50 = arith.divf %28, %46 : f64
  %51 = arith.constant 0x7FF0000000000000 : f64
  %52 = arith.constant false
  %53 = arith.constant 4.76837158203125e-07 : f64
  %54 = wf.map %36 : tensor<?xf32> -> tensor<?xf32> {
  ^bb0(%55: f32):
    %56 = math.absf %55 : f32
    wf.yield %56 : f32
  }
  %57 = wf.nrm2 %54 : tensor<?xf32>
  %58, %59, %60, %61, %62, %63, %64, %65, %66, %67, %68, %69, %70 = scf.while (%71 = %0, %72 = %36, %73 = %34, %74 = %29, %75 = %29, %76 = %52, %77 = %36, %78 = %29, %79 = %29, %80 = %29, %81 = %29, %82 = %34, %83 = %57) : (i1, tensor<?xf32>, i64, f64, f64, i1, tensor<?xf32>, f64, f64, f64, f64, i64, f32) -> (i1, tensor<?xf32>, i64, f64, f64, i1, tensor<?xf32>, f64, f64, f64, f64, i64, f32) {
    scf.condition(%71) %71, %72, %73, %74, %75, %76, %77, %78, %79, %80, %81, %82, %83 : i1, tensor<?xf32>, i64, f64, f64, i1, tensor<?xf32>, f64, f64, f64, f64, i64, f32
  } do {
  ^bb0(%71: i1, %72: tensor<?xf32>, %73: i64, %74: f64, %75: f64, %76: i1, %77: tensor<?xf32>, %78: f64, %79: f64, %80: f64, %81: f64, %82: i64, %83: f32):
    %84 = wf.map %72 : tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%85: f32):
      %86 = arith.extf %85 : f32 to f64
      wf.yield %86 : f64
    }
    %87 = wf.spmv %A, %84 : !wf.matrix<csr, f32, i32>, tensor<?xf64>
    %88 = wf.map %20, %87 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%89: f64, %90: f64):
      %91 = arith.subf %89, %90 : f64
      wf.yield %91 : f64
    }
    %92 = wf.map %88 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%93: f64):
      %94 = math.absf %93 : f64
      wf.yield %94 : f64
    }
    %95 = wf.nrm2 %92 : tensor<?xf64>
    %96 = arith.maximumf %95, %42 : f64
    %97 = arith.divf %44, %96 : f64
    %98 = wf.map %88 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%99: f64):
      %100 = arith.mulf %99, %97 : f64
      wf.yield %100 : f64
    }
    %101 = wf.transpose %A : !wf.matrix<csr, f32, i32>
    %102 = wf.spmv %101, %98 : !wf.matrix<csr, f32, i32>, tensor<?xf64>
    %103 = arith.extf %83 : f32 to f64
    %104 = wf.map %102 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%105: f64):
      %106 = math.absf %105 : f64
      wf.yield %106 : f64
    }
    %107 = wf.nrm2 %104 : tensor<?xf64>
    %108 = arith.maximumf %107, %42 : f64
    %109 = arith.divf %44, %108 : f64
    %110 = wf.map %102 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%111: f64):
      %112 = arith.mulf %111, %109 : f64
      wf.yield %112 : f64
    }
    %113 = wf.map %88 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%114: f64):
      %115 = math.absf %114 : f64
      wf.yield %115 : f64
    }
    %116 = wf.nrm2 %113 : tensor<?xf64>
    %117 = wf.map %98 : tensor<?xf64> -> tensor<?xf32> {
    ^bb0(%118: f64):
      %119 = arith.truncf %118 : f64 to f32
      wf.yield %119 : f32
    }
    %120 = wf.map %110 : tensor<?xf64> -> tensor<?xf32> {
    ^bb0(%121: f64):
      %122 = arith.truncf %121 : f64 to f32
      wf.yield %122 : f32
    }
    %123 = arith.cmpi eq, %73, %34 : i64
    %124 = arith.mulf %27, %74 : f64
    %125 = arith.mulf %124, %103 : f64
    %126 = arith.addf %28, %125 : f64
    %127 = arith.maximumf %126, %42 : f64
    %128 = arith.divf %95, %127 : f64
    %129 = arith.maximumf %124, %42 : f64
    %130 = arith.divf %107, %129 : f64
    %131 = arith.minimumf %128, %130 : f64
    %132 = arith.mulf %124, %78 : f64
    %133 = arith.addf %28, %132 : f64
    %134 = arith.maximumf %133, %42 : f64
    %135 = arith.divf %79, %134 : f64
    %136 = arith.divf %80, %129 : f64
    %137 = arith.minimumf %135, %136 : f64
    %138 = arith.subf %95, %79 : f64
    %139 = math.absf %138 : f64
    %140 = arith.mulf %53, %79 : f64
    %141 = arith.cmpf ole, %139, %140 : f64
    %142 = arith.cmpf olt, %131, %137 : f64
    %143 = arith.cmpf olt, %95, %79 : f64
    %144 = arith.select %141, %142, %143 : i1
    %145 = arith.ori %123, %144 : i1
    %146 = arith.divf %137, %46 : f64
    %147 = arith.cmpf olt, %131, %146 : f64
    %148 = arith.andi %144, %147 : i1
    %149 = arith.ori %123, %148 : i1
    %150 = wf.map %72, %77 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%151: f32, %152: f32):
      %153 = arith.select %145, %151, %152 : f32
      wf.yield %153 : f32
    }
    %154 = arith.select %145, %103, %78 : f64
    %155 = arith.select %145, %95, %79 : f64
    %156 = arith.select %145, %107, %80 : f64
    %157 = arith.select %145, %116, %81 : f64
    %158 = arith.addi %82, %43 : i64
    %159 = arith.select %149, %34, %158 : i64
    %160 = math.isfinite %107 : f64
    %161 = arith.cmpf ogt, %107, %29 : f64
    %162 = arith.andi %160, %161 : i1
    %163 = arith.cmpi slt, %159, %47 : i64
    %164 = arith.andi %162, %163 : i1
    %165 = arith.cmpf olt, %75, %14 : f64
    %166 = arith.cmpi slt, %73, %max_iterations : i64
    %167 = arith.andi %165, %166 : i1
    %168 = arith.andi %164, %167 : i1
    %169 = arith.mulf %124, %154 : f64
    %170 = arith.addf %28, %169 : f64
    %171 = arith.maximumf %170, %42 : f64
    %172 = arith.divf %155, %171 : f64
    %173 = arith.divf %156, %129 : f64
    %174 = arith.minimumf %172, %173 : f64
    %175 = arith.cmpf ogt, %174, %44 : f64
    %176 = arith.andi %168, %175 : i1
    %177 = arith.select %123, %26, %49 : f32
    %178 = arith.select %123, %28, %50 : f64
    %179 = arith.select %176, %max_iterations, %34 : i64
    %180 = arith.cmpi slt, %73, %179 : i64
    %181 = arith.andi %165, %180 : i1
    %182 = arith.extf %177 : f32 to f64
    %183, %184, %185, %186, %187, %188, %189, %190, %191, %192, %193, %194, %195, %196 = scf.while (%197 = %181, %198 = %120, %199 = %120, %200 = %117, %201 = %29, %202 = %95, %203 = %29, %204 = %73, %205 = %74, %206 = %75, %207 = %76, %208 = %107, %209 = %39, %210 = %107) : (i1, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, f64, f64, f64, i64, f64, f64, i1, f64, tensor<?xf32>, f64) -> (i1, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, f64, f64, f64, i64, f64, f64, i1, f64, tensor<?xf32>, f64) {
      scf.condition(%197) %197, %198, %199, %200, %201, %202, %203, %204, %205, %206, %207, %208, %209, %210 : i1, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, f64, f64, f64, i64, f64, f64, i1, f64, tensor<?xf32>, f64
    } do {
    ^bb0(%197: i1, %198: tensor<?xf32>, %199: tensor<?xf32>, %200: tensor<?xf32>, %201: f64, %202: f64, %203: f64, %204: i64, %205: f64, %206: f64, %207: i1, %208: f64, %209: tensor<?xf32>, %210: f64):
      %211 = arith.negf %210 : f64
      %212 = wf.spmv %A, %199 : !wf.matrix<csr, f32, i32>, tensor<?xf32>
      %213 = arith.truncf %211 : f64 to f32
      %214 = wf.map %200 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%215: f32):
        %216 = arith.mulf %213, %215 : f32
        wf.yield %216 : f32
      }
      %217 = wf.map %214, %212 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%218: f32, %219: f32):
        %220 = arith.addf %218, %219 : f32
        wf.yield %220 : f32
      }
      %221 = wf.map %217 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%222: f32):
        %223 = math.absf %222 : f32
        wf.yield %223 : f32
      }
      %224 = wf.nrm2 %221 : tensor<?xf32>
      %225 = arith.extf %224 : f32 to f64
      %226 = arith.divf %44, %225 : f64
      %227 = math.isfinite %226 : f64
      %228 = arith.select %227, %226, %29 : f64
      %229 = arith.truncf %228 : f64 to f32
      %230 = wf.map %217 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%231: f32):
        %232 = arith.mulf %229, %231 : f32
        wf.yield %232 : f32
      }
      %233 = math.absf %210 : f64
      %234 = math.absf %225 : f64
      %235 = arith.maximumf %233, %234 : f64
      %236 = arith.minimumf %233, %234 : f64
      %237 = arith.cmpf oeq, %235, %29 : f64
      %238 = arith.divf %236, %235 : f64
      %239 = arith.mulf %238, %238 : f64
      %240 = arith.addf %44, %239 : f64
      %241 = math.sqrt %240 : f64
      %242 = arith.mulf %235, %241 : f64
      %243 = arith.select %237, %29, %242 : f64
      %244 = math.isinf %210 : f64
      %245 = math.isinf %225 : f64
      %246 = arith.ori %244, %245 : i1
      %247 = arith.select %246, %51, %243 : f64
      %248 = math.absf %201 : f64
      %249 = math.absf %247 : f64
      %250 = arith.maximumf %248, %249 : f64
      %251 = arith.minimumf %248, %249 : f64
      %252 = arith.cmpf oeq, %250, %29 : f64
      %253 = arith.divf %251, %250 : f64
      %254 = arith.mulf %253, %253 : f64
      %255 = arith.addf %44, %254 : f64
      %256 = math.sqrt %255 : f64
      %257 = arith.mulf %250, %256 : f64
      %258 = arith.select %252, %29, %257 : f64
      %259 = math.isinf %201 : f64
      %260 = math.isinf %247 : f64
      %261 = arith.ori %259, %260 : i1
      %262 = arith.select %261, %51, %258 : f64
      %263 = arith.negf %225 : f64
      %264 = wf.spmv %101, %230 : !wf.matrix<csr, f32, i32>, tensor<?xf32>
      %265 = arith.truncf %263 : f64 to f32
      %266 = wf.map %199 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%267: f32):
        %268 = arith.mulf %265, %267 : f32
        wf.yield %268 : f32
      }
      %269 = wf.map %266, %264 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%270: f32, %271: f32):
        %272 = arith.addf %270, %271 : f32
        wf.yield %272 : f32
      }
      %273 = wf.map %269 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%274: f32):
        %275 = math.absf %274 : f32
        wf.yield %275 : f32
      }
      %276 = wf.nrm2 %273 : tensor<?xf32>
      %277 = arith.extf %276 : f32 to f64
      %278 = arith.divf %44, %277 : f64
      %279 = math.isfinite %278 : f64
      %280 = arith.select %279, %278, %29 : f64
      %281 = arith.truncf %280 : f64 to f32
      %282 = wf.map %269 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%283: f32):
        %284 = arith.mulf %281, %283 : f32
        wf.yield %284 : f32
      }
      %285 = math.absf %208 : f64
      %286 = arith.maximumf %285, %234 : f64
      %287 = arith.minimumf %285, %234 : f64
      %288 = arith.cmpf oeq, %286, %29 : f64
      %289 = arith.divf %287, %286 : f64
      %290 = arith.mulf %289, %289 : f64
      %291 = arith.addf %44, %290 : f64
      %292 = math.sqrt %291 : f64
      %293 = arith.mulf %286, %292 : f64
      %294 = arith.select %288, %29, %293 : f64
      %295 = math.isinf %208 : f64
      %296 = arith.ori %295, %245 : i1
      %297 = arith.select %296, %51, %294 : f64
      %298 = arith.divf %208, %297 : f64
      %299 = arith.divf %225, %297 : f64
      %300 = arith.divf %44, %297 : f64
      %301 = arith.truncf %300 : f64 to f32
      %302 = wf.map %198 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%303: f32):
        %304 = arith.mulf %301, %303 : f32
        wf.yield %304 : f32
      }
      %305 = arith.mulf %298, %202 : f64
      %306 = arith.truncf %305 : f64 to f32
      %307 = wf.map %302 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%308: f32):
        %309 = arith.mulf %306, %308 : f32
        wf.yield %309 : f32
      }
      %310 = wf.map %307, %209 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%311: f32, %312: f32):
        %313 = arith.addf %311, %312 : f32
        wf.yield %313 : f32
      }
      %314 = arith.negf %299 : f64
      %315 = arith.mulf %314, %277 : f64
      %316 = arith.truncf %315 : f64 to f32
      %317 = wf.map %302 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%318: f32):
        %319 = arith.mulf %316, %318 : f32
        wf.yield %319 : f32
      }
      %320 = wf.map %317, %282 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%321: f32, %322: f32):
        %323 = arith.addf %321, %322 : f32
        wf.yield %323 : f32
      }
      %324 = arith.negf %298 : f64
      %325 = arith.mulf %324, %277 : f64
      %326 = arith.mulf %299, %202 : f64
      %327 = wf.map %302 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%328: f32):
        %329 = math.absf %328 : f32
        wf.yield %329 : f32
      }
      %330 = wf.nrm2 %327 : tensor<?xf32>
      %331 = arith.extf %330 : f32 to f64
      %332 = math.absf %203 : f64
      %333 = math.absf %331 : f64
      %334 = arith.maximumf %332, %333 : f64
      %335 = arith.minimumf %332, %333 : f64
      %336 = arith.cmpf oeq, %334, %29 : f64
      %337 = arith.divf %335, %334 : f64
      %338 = arith.mulf %337, %337 : f64
      %339 = arith.addf %44, %338 : f64
      %340 = math.sqrt %339 : f64
      %341 = arith.mulf %334, %340 : f64
      %342 = arith.select %336, %29, %341 : f64
      %343 = math.isinf %203 : f64
      %344 = math.isinf %331 : f64
      %345 = arith.ori %343, %344 : i1
      %346 = arith.select %345, %51, %342 : f64
      %347 = arith.maximumf %205, %262 : f64
      %348 = wf.map %72, %310 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%349: f32, %350: f32):
        %351 = arith.addf %349, %350 : f32
        wf.yield %351 : f32
      }
      %352 = wf.map %348 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%353: f32):
        %354 = math.absf %353 : f32
        wf.yield %354 : f32
      }
      %355 = wf.nrm2 %352 : tensor<?xf32>
      %356 = arith.extf %355 : f32 to f64
      %357 = math.absf %325 : f64
      %358 = arith.mulf %182, %347 : f64
      %359 = arith.mulf %358, %356 : f64
      %360 = arith.addf %178, %359 : f64
      %361 = arith.maximumf %360, %42 : f64
      %362 = arith.divf %326, %361 : f64
      %363 = arith.maximumf %358, %42 : f64
      %364 = arith.divf %357, %363 : f64
      %365 = arith.minimumf %362, %364 : f64
      %366 = arith.cmpf ole, %365, %44 : f64
      %367 = arith.addi %204, %43 : i64
      %368 = arith.mulf %262, %346 : f64
      %369 = arith.maximumf %206, %368 : f64
      %370 = arith.ori %207, %366 : i1
      %371 = arith.xori %366, %0 : i1
      %372 = arith.cmpf olt, %369, %14 : f64
      %373 = arith.cmpi slt, %367, %179 : i64
      %374 = arith.andi %372, %373 : i1
      %375 = arith.andi %371, %374 : i1
      scf.yield %375, %320, %282, %230, %262, %326, %346, %367, %347, %369, %370, %325, %310, %277 : i1, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, f64, f64, f64, i64, f64, f64, i1, f64, tensor<?xf32>, f64
    }
    %376 = wf.map %72, %195 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%377: f32, %378: f32):
      %379 = arith.addf %377, %378 : f32
      wf.yield %379 : f32
    }
    %380 = wf.map %376 : tensor<?xf32> -> tensor<?xi1> {
    ^bb0(%381: f32):
      %382 = math.isfinite %381 : f32
      wf.yield %382 : i1
    }
    %383 = wf.map %380, %376, %72 : tensor<?xi1>, tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%384: i1, %385: f32, %386: f32):
      %387 = arith.select %384, %385, %386 : f32
      wf.yield %387 : f32
    }
    %388 = wf.map %383 : tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%389: f32):
      %390 = math.absf %389 : f32
      wf.yield %390 : f32
    }
    %391 = wf.nrm2 %388 : tensor<?xf32>
    scf.yield %176, %383, %190, %191, %192, %193, %150, %154, %155, %156, %157, %159, %391 : i1, tensor<?xf32>, i64, f64, f64, i1, tensor<?xf32>, f64, f64, f64, f64, i64, f32
  }
  %392 = arith.mulf %23, %61 : f64
  %393 = arith.mulf %392, %65 : f64
  %394 = arith.addf %24, %393 : f64
  %395 = arith.maximumf %394, %42 : f64
  %396 = arith.divf %66, %395 : f64
  %397 = arith.maximumf %392, %42 : f64
  %398 = arith.divf %67, %397 : f64
  %399 = arith.mulf %27, %61 : f64
  %400 = arith.mulf %399, %65 : f64
  %401 = arith.addf %28, %400 : f64
  %402 = arith.maximumf %401, %42 : f64
  %403 = arith.divf %66, %402 : f64
  %404 = arith.maximumf %399, %42 : f64
  %405 = arith.divf %67, %404 : f64
  %406 = arith.mulf %53, %61 : f64
  %407 = arith.mulf %61, %65 : f64
  %408 = arith.divf %407, %66 : f64
  %409 = arith.addf %44, %408 : f64
  %410 = arith.mulf %406, %409 : f64
  %411 = arith.cmpf ole, %67, %410 : f64
  %412 = arith.cmpi eq, %60, %34 : i64
  %413 = arith.cmpf oeq, %67, %29 : f64
  %414 = arith.andi %412, %413 : i1
  %415 = arith.cmpf ole, %396, %44 : f64
  %416 = arith.cmpf ole, %398, %44 : f64
  %417 = arith.cmpf oge, %62, %14 : f64
  %418 = arith.cmpf ole, %403, %44 : f64
  %419 = arith.cmpf ole, %405, %44 : f64
  %420 = arith.andi %63, %411 : i1
  %421 = arith.ori %419, %420 : i1
  %422 = arith.cmpi sge, %69, %47 : i64
  %423 = arith.constant 3 : i64
  %424 = arith.constant 5 : i64
  %425 = arith.constant 6 : i64
  %426 = arith.constant 7 : i64
  %427 = arith.select %422, %425, %426 : i64
  %428 = arith.select %421, %424, %427 : i64
  %429 = arith.select %418, %47, %428 : i64
  %430 = arith.select %417, %423, %429 : i64
  %431 = arith.select %416, %45, %430 : i64
  %432 = arith.select %415, %43, %431 : i64
  %433 = arith.select %414, %34, %432 : i64
  %434 = arith.truncf %68 : f64 to f32
  return %64, %60, %433, %434 : tensor<?xf32>, i64, i64, f32
}
