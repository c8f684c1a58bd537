// Generated from python/warpfold/linalg, by
//
//     python scripts/export_solvers.py minres
//
// Each entry returns x, which may be the buffer of x0, and the iterations that
// it took. Then lsqr returns SciPy's istop and |b - A x|, and the others
// |b - A x| / |b|, computed anew from that x.

// Entries without csr in their names take these matrices.
!matrix32 = !wf.matrix<packed, f32, i32>
!matrix64 = !wf.matrix<packed, f64, i32>

func.func @minres_f64(%A: !matrix64, %b: tensor<?xf64>, %x0: tensor<?xf64>, %rtol: f64, %max_iterations: i64) -> (tensor<?xf64> {wf.may_alias = [2]}, i64, f64) {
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
  %57 = arith.cmpi eq, %1, %5 : index
  cf.assert %57, "operands could not be broadcast together with shapes (?,) (?,)"
  %58 = arith.cmpi eq, %1, %4 : index
  cf.assert %58, "operands could not be broadcast together with shapes (?,) (?,)"
  %59 = arith.constant 0x7FF0000000000000 : f64
  %60 = arith.constant 4 : i64
  %61 = arith.constant 2.0 : f64
  %62 = arith.divf %55, %61 : f64
  %63 = arith.constant 1.7763568394002505e-15 : f64
  %64 = arith.cmpi eq, %2, %4 : index
  cf.assert %64, "shapes (?, ?) and (?,) are not aligned"
  %65 = arith.constant 100.0 : f64
  %66 = arith.divf %31, %32 : f64
  %67 = arith.cmpi eq, %4, %5 : index
  cf.assert %67, "operands could not be broadcast together with shapes (?,) (?,)"
  %68 = arith.constant 4.0 : f64
  %69, %70, %71, %72, %73, %74, %75, %76, %77, %78 = scf.while (%79 = %0, %80 = %50, %81 = %20, %82 = %20, %83 = %21, %84 = %50, %85 = %59, %86 = %59, %87 = %59, %88 = %20) : (i1, tensor<?xf64>, i64, i64, f64, tensor<?xf64>, f64, f64, f64, i64) -> (i1, tensor<?xf64>, i64, i64, f64, tensor<?xf64>, f64, f64, f64, i64) {
    scf.condition(%79) %79, %80, %81, %82, %83, %84, %85, %86, %87, %88 : i1, tensor<?xf64>, i64, i64, f64, tensor<?xf64>, f64, f64, f64, i64
  } do {
  ^bb0(%79: i1, %80: tensor<?xf64>, %81: i64, %82: i64, %83: f64, %84: tensor<?xf64>, %85: f64, %86: f64, %87: f64, %88: i64):
    %89 = wf.map %b : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%90: f64):
      %91 = arith.mulf %32, %90 : f64
      wf.yield %91 : f64
    }
    %92 = wf.map %80 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%93: f64):
      %94 = arith.mulf %32, %93 : f64
      wf.yield %94 : f64
    }
    %95 = wf.spmv %A, %92 : !matrix64, tensor<?xf64>
    %96 = wf.map %92 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%97: f64):
      %98 = arith.mulf %21, %97 : f64
      wf.yield %98 : f64
    }
    %99 = wf.map %95, %96 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%100: f64, %101: f64):
      %102 = arith.subf %100, %101 : f64
      wf.yield %102 : f64
    }
    %103 = wf.map %89, %99 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%104: f64, %105: f64):
      %106 = arith.subf %104, %105 : f64
      wf.yield %106 : f64
    }
    %107 = wf.map %103 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%108: f64):
      %109 = math.absf %108 : f64
      wf.yield %109 : f64
    }
    %110 = wf.nrm2 %107 : tensor<?xf64>
    %111 = wf.map %103 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%112: f64):
      %113 = math.absf %112 : f64
      wf.yield %113 : f64
    }
    %114 = wf.nrm2 %111 : tensor<?xf64>
    %115 = arith.divf %110, %48 : f64
    %116 = math.sqrt %110 : f64
    %117 = math.sqrt %114 : f64
    %118 = arith.mulf %116, %117 : f64
    %119 = arith.maximumf %118, %24 : f64
    %120 = arith.bitcast %119 : f64 to i64
    %121 = arith.andi %120, %27 : i64
    %122 = arith.bitcast %121 : i64 to f64
    %123 = arith.divf %31, %122 : f64
    %124 = wf.map %103 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%125: f64):
      %126 = arith.mulf %123, %125 : f64
      wf.yield %126 : f64
    }
    %127 = wf.map %103 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%128: f64):
      %129 = arith.mulf %123, %128 : f64
      wf.yield %129 : f64
    }
    %130 = arith.cmpi eq, %81, %20 : i64
    %131 = arith.maximumf %87, %55 : f64
    %132 = arith.cmpf ole, %115, %131 : f64
    %133 = arith.cmpf olt, %115, %86 : f64
    %134 = arith.andi %133, %132 : i1
    %135 = arith.ori %130, %134 : i1
    %136 = wf.map %80, %84 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%137: f64, %138: f64):
      %139 = arith.select %135, %137, %138 : f64
      wf.yield %139 : f64
    }
    %140 = arith.select %135, %115, %85 : f64
    %141 = arith.select %135, %115, %86 : f64
    %142 = arith.select %130, %115, %87 : f64
    %143 = arith.divf %86, %61 : f64
    %144 = arith.cmpf olt, %115, %143 : f64
    %145 = arith.andi %135, %144 : i1
    %146 = arith.addi %88, %30 : i64
    %147 = arith.select %145, %20, %146 : i64
    %148 = math.isfinite %115 : f64
    %149 = arith.cmpi slt, %147, %60 : i64
    %150 = arith.andi %148, %149 : i1
    %151 = arith.cmpf ogt, %141, %55 : f64
    %152 = arith.andi %151, %150 : i1
    %153 = arith.cmpi slt, %82, %max_iterations : i64
    %154 = arith.andi %152, %153 : i1
    %155 = arith.select %130, %55, %62 : f64
    %156 = arith.mulf %63, %115 : f64
    %157 = arith.maximumf %83, %156 : f64
    %158 = arith.maximumf %155, %157 : f64
    %159 = arith.subi %max_iterations, %82 : i64
    %160 = arith.select %154, %159, %20 : i64
    %161 = arith.mulf %123, %48 : f64
    %162 = arith.divf %31, %161 : f64
    %163 = wf.map %124, %127 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%164: f64, %165: f64):
      %166 = arith.mulf %164, %165 : f64
      wf.yield %166 : f64
    }
    %167 = wf.reduce add %163 : tensor<?xf64>
    %168 = math.sqrt %167 : f64
    %169 = arith.divf %31, %168 : f64
    %170 = wf.map %124 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%171: f64):
      %172 = arith.mulf %169, %171 : f64
      wf.yield %172 : f64
    }
    %173 = wf.map %127 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%174: f64):
      %175 = arith.mulf %169, %174 : f64
      wf.yield %175 : f64
    }
    %176 = tensor.splat %21[%4] : tensor<?xf64>
    %177 = arith.cmpi sgt, %160, %20 : i64
    %178, %179, %180, %181, %182, %183, %184, %185, %186, %187, %188, %189, %190, %191, %192, %193, %194, %195, %196, %197, %198 = scf.while (%199 = %177, %200 = %160, %201 = %115, %202 = %173, %203 = %170, %204 = %21, %205 = %21, %206 = %168, %207 = %176, %208 = %21, %209 = %176, %210 = %21, %211 = %21, %212 = %21, %213 = %31, %214 = %21, %215 = %176, %216 = %31, %217 = %21, %218 = %176, %219 = %31) : (i1, i64, f64, tensor<?xf64>, tensor<?xf64>, f64, f64, f64, tensor<?xf64>, f64, tensor<?xf64>, f64, f64, f64, f64, f64, tensor<?xf64>, f64, f64, tensor<?xf64>, f64) -> (i1, i64, f64, tensor<?xf64>, tensor<?xf64>, f64, f64, f64, tensor<?xf64>, f64, tensor<?xf64>, f64, f64, f64, f64, f64, tensor<?xf64>, f64, f64, tensor<?xf64>, f64) {
      scf.condition(%199) %199, %200, %201, %202, %203, %204, %205, %206, %207, %208, %209, %210, %211, %212, %213, %214, %215, %216, %217, %218, %219 : i1, i64, f64, tensor<?xf64>, tensor<?xf64>, f64, f64, f64, tensor<?xf64>, f64, tensor<?xf64>, f64, f64, f64, f64, f64, tensor<?xf64>, f64, f64, tensor<?xf64>, f64
    } do {
    ^bb0(%199: i1, %200: i64, %201: f64, %202: tensor<?xf64>, %203: tensor<?xf64>, %204: f64, %205: f64, %206: f64, %207: tensor<?xf64>, %208: f64, %209: tensor<?xf64>, %210: f64, %211: f64, %212: f64, %213: f64, %214: f64, %215: tensor<?xf64>, %216: f64, %217: f64, %218: tensor<?xf64>, %219: f64):
      %220 = wf.map %209 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%221: f64):
        %222 = arith.mulf %217, %221 : f64
        wf.yield %222 : f64
      }
      %223 = wf.spmv %A, %202 : !matrix64, tensor<?xf64>
      %224 = wf.map %202 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%225: f64):
        %226 = arith.mulf %21, %225 : f64
        wf.yield %226 : f64
      }
      %227 = wf.map %223, %224 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%228: f64, %229: f64):
        %230 = arith.subf %228, %229 : f64
        wf.yield %230 : f64
      }
      %231 = wf.map %227, %220 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%232: f64, %233: f64):
        %234 = arith.subf %232, %233 : f64
        wf.yield %234 : f64
      }
      %235 = wf.map %202, %231 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%236: f64, %237: f64):
        %238 = arith.mulf %236, %237 : f64
        wf.yield %238 : f64
      }
      %239 = wf.reduce add %235 : tensor<?xf64>
      %240 = wf.map %231 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%241: f64):
        %242 = math.absf %241 : f64
        wf.yield %242 : f64
      }
      %243 = wf.reduce max %240 : tensor<?xf64>
      %244 = arith.maximumf %24, %243 : f64
      %245 = arith.maximumf %244, %24 : f64
      %246 = arith.bitcast %245 : f64 to i64
      %247 = arith.andi %246, %27 : i64
      %248 = arith.bitcast %247 : i64 to f64
      %249 = arith.divf %31, %248 : f64
      %250 = arith.negf %239 : f64
      %251 = wf.map %203 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%252: f64):
        %253 = arith.mulf %250, %252 : f64
        wf.yield %253 : f64
      }
      %254 = wf.map %251, %231 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%255: f64, %256: f64):
        %257 = arith.addf %255, %256 : f64
        wf.yield %257 : f64
      }
      %258 = wf.map %254 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%259: f64):
        %260 = arith.mulf %249, %259 : f64
        wf.yield %260 : f64
      }
      %261 = wf.map %258 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%262: f64):
        %263 = arith.mulf %262, %262 : f64
        wf.yield %263 : f64
      }
      %264 = wf.reduce add %261 : tensor<?xf64>
      %265 = math.sqrt %264 : f64
      %266 = arith.cmpf ogt, %265, %21 : f64
      %267 = arith.divf %31, %265 : f64
      %268 = arith.select %266, %267, %21 : f64
      %269 = arith.divf %265, %249 : f64
      %270 = wf.map %258 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%271: f64):
        %272 = arith.mulf %268, %271 : f64
        wf.yield %272 : f64
      }
      %273 = wf.map %258 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%274: f64):
        %275 = arith.mulf %268, %274 : f64
        wf.yield %275 : f64
      }
      %276 = arith.mulf %216, %219 : f64
      %277 = arith.mulf %276, %217 : f64
      %278 = arith.mulf %205, %239 : f64
      %279 = arith.addf %277, %278 : f64
      %280 = arith.divf %279, %213 : f64
      %281 = arith.mulf %216, %239 : f64
      %282 = arith.mulf %205, %219 : f64
      %283 = arith.mulf %282, %217 : f64
      %284 = arith.subf %281, %283 : f64
      %285 = arith.negf %214 : f64
      %286 = arith.negf %280 : f64
      %287 = wf.map %207 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%288: f64):
        %289 = arith.mulf %286, %288 : f64
        wf.yield %289 : f64
      }
      %290 = wf.map %287, %202 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%291: f64, %292: f64):
        %293 = arith.addf %291, %292 : f64
        wf.yield %293 : f64
      }
      %294 = wf.map %218 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%295: f64):
        %296 = arith.mulf %285, %295 : f64
        wf.yield %296 : f64
      }
      %297 = wf.map %294, %290 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%298: f64, %299: f64):
        %300 = arith.addf %298, %299 : f64
        wf.yield %300 : f64
      }
      %301 = arith.mulf %280, %210 : f64
      %302 = arith.mulf %214, %211 : f64
      %303 = arith.addf %301, %302 : f64
      %304 = arith.mulf %280, %211 : f64
      %305 = arith.mulf %214, %212 : f64
      %306 = arith.addf %304, %305 : f64
      %307 = arith.mulf %280, %303 : f64
      %308 = arith.mulf %214, %306 : f64
      %309 = arith.addf %307, %308 : f64
      %310 = math.absf %309 : f64
      %311 = arith.addf %31, %310 : f64
      %312 = arith.negf %303 : f64
      %313 = arith.mulf %205, %269 : f64
      %314 = arith.divf %313, %213 : f64
      %315 = math.absf %284 : f64
      %316 = math.absf %269 : f64
      %317 = arith.maximumf %315, %316 : f64
      %318 = arith.minimumf %315, %316 : f64
      %319 = arith.cmpf oeq, %317, %21 : f64
      %320 = arith.divf %318, %317 : f64
      %321 = arith.mulf %320, %320 : f64
      %322 = arith.addf %31, %321 : f64
      %323 = math.sqrt %322 : f64
      %324 = arith.mulf %317, %323 : f64
      %325 = arith.select %319, %21, %324 : f64
      %326 = math.isinf %284 : f64
      %327 = math.isinf %269 : f64
      %328 = arith.ori %326, %327 : i1
      %329 = arith.select %328, %59, %325 : f64
      %330 = arith.divf %284, %329 : f64
      %331 = arith.divf %269, %329 : f64
      %332 = math.absf %239 : f64
      %333 = arith.maximumf %332, %316 : f64
      %334 = arith.minimumf %332, %316 : f64
      %335 = arith.cmpf oeq, %333, %21 : f64
      %336 = arith.divf %334, %333 : f64
      %337 = arith.mulf %336, %336 : f64
      %338 = arith.addf %31, %337 : f64
      %339 = math.sqrt %338 : f64
      %340 = arith.mulf %333, %339 : f64
      %341 = arith.select %335, %21, %340 : f64
      %342 = math.isinf %239 : f64
      %343 = arith.ori %342, %327 : i1
      %344 = arith.select %343, %59, %341 : f64
      %345 = arith.maxnumf %204, %344 : f64
      %346 = math.absf %330 : f64
      %347 = math.sqrt %311 : f64
      %348 = arith.mulf %346, %347 : f64
      %349 = arith.divf %348, %329 : f64
      %350 = arith.mulf %330, %330 : f64
      %351 = arith.mulf %345, %349 : f64
      %352 = arith.divf %350, %63 : f64
      %353 = arith.addf %65, %352 : f64
      %354 = arith.cmpf olt, %351, %353 : f64
      %355 = arith.mulf %330, %206 : f64
      %356 = arith.divf %355, %329 : f64
      %357 = wf.map %297 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%358: f64):
        %359 = arith.mulf %356, %358 : f64
        wf.yield %359 : f64
      }
      %360 = wf.map %357, %215 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%361: f64, %362: f64):
        %363 = arith.addf %361, %362 : f64
        wf.yield %363 : f64
      }
      %364 = wf.map %360, %215 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%365: f64, %366: f64):
        %367 = arith.select %354, %365, %366 : f64
        wf.yield %367 : f64
      }
      %368 = math.absf %206 : f64
      %369 = arith.mulf %368, %349 : f64
      %370 = arith.maximumf %208, %369 : f64
      %371 = arith.select %354, %370, %208 : f64
      %372 = arith.negf %331 : f64
      %373 = arith.mulf %372, %206 : f64
      %374 = arith.select %354, %373, %206 : f64
      %375 = math.absf %374 : f64
      %376 = arith.mulf %162, %375 : f64
      %377 = arith.extui %354 : i1 to i64
      %378 = arith.subi %200, %377 : i64
      %379 = arith.cmpf olt, %376, %201 : f64
      %380 = arith.select %379, %376, %201 : f64
      %381 = arith.mulf %59, %380 : f64
      %382 = arith.cmpf ole, %376, %381 : f64
      %383 = arith.andi %354, %382 : i1
      %384 = arith.cmpf ogt, %376, %158 : f64
      %385 = arith.andi %383, %384 : i1
      %386 = arith.cmpi sgt, %378, %20 : i64
      %387 = arith.andi %385, %386 : i1
      scf.yield %387, %378, %380, %273, %270, %345, %331, %374, %297, %371, %203, %311, %312, %210, %329, %314, %364, %330, %269, %207, %216 : i1, i64, f64, tensor<?xf64>, tensor<?xf64>, f64, f64, f64, tensor<?xf64>, f64, tensor<?xf64>, f64, f64, f64, f64, f64, tensor<?xf64>, f64, f64, tensor<?xf64>, f64
    }
    %388 = arith.divf %185, %168 : f64
    %389 = arith.mulf %388, %388 : f64
    %390 = arith.subf %31, %389 : f64
    %391 = arith.mulf %183, %187 : f64
    %392 = arith.divf %391, %168 : f64
    %393 = arith.divf %392, %61 : f64
    %394 = arith.divf %390, %63 : f64
    %395 = arith.addf %65, %394 : f64
    %396 = arith.cmpf olt, %393, %395 : f64
    %397 = arith.xori %396, %0 : i1
    %398 = arith.divf %31, %123 : f64
    %399 = wf.map %194 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%400: f64):
      %401 = arith.mulf %400, %398 : f64
      wf.yield %401 : f64
    }
    %402 = wf.map %399 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%403: f64):
      %404 = arith.mulf %403, %66 : f64
      wf.yield %404 : f64
    }
    %405 = wf.map %80, %402 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%406: f64, %407: f64):
      %408 = arith.addf %406, %407 : f64
      wf.yield %408 : f64
    }
    %409 = wf.map %405 : tensor<?xf64> -> tensor<?xi1> {
    ^bb0(%410: f64):
      %411 = math.isfinite %410 : f64
      wf.yield %411 : i1
    }
    %412 = wf.map %409, %405, %80 : tensor<?xi1>, tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%413: i1, %414: f64, %415: f64):
      %416 = arith.select %413, %414, %415 : f64
      wf.yield %416 : f64
    }
    %417 = wf.map %80, %412 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%418: f64, %419: f64):
      %420 = arith.select %397, %418, %419 : f64
      wf.yield %420 : f64
    }
    %421 = arith.divf %115, %68 : f64
    %422 = arith.cmpf olt, %180, %421 : f64
    %423 = arith.andi %397, %422 : i1
    %424 = arith.mulf %61, %180 : f64
    %425 = arith.select %423, %424, %21 : f64
    %426 = arith.subi %160, %179 : i64
    %427 = arith.addi %81, %30 : i64
    %428 = arith.addi %82, %426 : i64
    scf.yield %154, %417, %427, %428, %425, %136, %140, %141, %142, %147 : i1, tensor<?xf64>, i64, i64, f64, tensor<?xf64>, f64, f64, f64, i64
  }
  return %74, %72, %75 : tensor<?xf64>, i64, f64
}

func.func @minres_f32(%A: !matrix32, %b: tensor<?xf32>, %x0: tensor<?xf32>, %rtol: f32, %max_iterations: i64) -> (tensor<?xf32> {wf.may_alias = [2]}, i64, f32) {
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
  %63 = arith.cmpi eq, %1, %5 : index
  cf.assert %63, "operands could not be broadcast together with shapes (?,) (?,)"
  %64 = arith.cmpi eq, %1, %4 : index
  cf.assert %64, "operands could not be broadcast together with shapes (?,) (?,)"
  %65 = arith.constant 0x7FF0000000000000 : f64
  %66 = arith.constant 4 : i64
  %67 = arith.constant 2.0 : f64
  %68 = arith.divf %61, %67 : f64
  %69 = arith.constant 9.5367431640625e-07 : f64
  %70 = arith.cmpi eq, %2, %4 : index
  cf.assert %70, "shapes (?, ?) and (?,) are not aligned"
  %71 = arith.constant 1.1754943508222875e-38 : f32
  %72 = arith.constant 100.0 : f64
  %73 = arith.divf %32, %33 : f64
  %74 = arith.cmpi eq, %4, %5 : index
  cf.assert %74, "operands could not be broadcast together with shapes (?,) (?,)"
  %75 = arith.constant 4.0 : f64
  %76, %77, %78, %79, %80, %81, %82, %83, %84, %85 = scf.while (%86 = %0, %87 = %55, %88 = %20, %89 = %20, %90 = %53, %91 = %55, %92 = %65, %93 = %65, %94 = %65, %95 = %20) : (i1, tensor<?xf32>, i64, i64, f64, tensor<?xf32>, f64, f64, f64, i64) -> (i1, tensor<?xf32>, i64, i64, f64, tensor<?xf32>, f64, f64, f64, i64) {
    scf.condition(%86) %86, %87, %88, %89, %90, %91, %92, %93, %94, %95 : i1, tensor<?xf32>, i64, i64, f64, tensor<?xf32>, f64, f64, f64, i64
  } do {
  ^bb0(%86: i1, %87: tensor<?xf32>, %88: i64, %89: i64, %90: f64, %91: tensor<?xf32>, %92: f64, %93: f64, %94: f64, %95: i64):
    %96 = wf.map %b : tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%97: f32):
      %98 = arith.extf %97 : f32 to f64
      wf.yield %98 : f64
    }
    %99 = wf.map %96 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%100: f64):
      %101 = arith.mulf %33, %100 : f64
      wf.yield %101 : f64
    }
    %102 = wf.map %87 : tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%103: f32):
      %104 = arith.extf %103 : f32 to f64
      wf.yield %104 : f64
    }
    %105 = wf.map %102 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%106: f64):
      %107 = arith.mulf %33, %106 : f64
      wf.yield %107 : f64
    }
    %108 = wf.spmv %A, %105 : !matrix32, tensor<?xf64>
    %109 = wf.map %105 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%110: f64):
      %111 = arith.mulf %53, %110 : f64
      wf.yield %111 : f64
    }
    %112 = wf.map %108, %109 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%113: f64, %114: f64):
      %115 = arith.subf %113, %114 : f64
      wf.yield %115 : f64
    }
    %116 = wf.map %99, %112 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%117: f64, %118: f64):
      %119 = arith.subf %117, %118 : f64
      wf.yield %119 : f64
    }
    %120 = wf.map %116 : tensor<?xf64> -> tensor<?xf32> {
    ^bb0(%121: f64):
      %122 = arith.truncf %121 : f64 to f32
      wf.yield %122 : f32
    }
    %123 = wf.map %116 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%124: f64):
      %125 = math.absf %124 : f64
      wf.yield %125 : f64
    }
    %126 = wf.nrm2 %123 : tensor<?xf64>
    %127 = wf.map %120 : tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%128: f32):
      %129 = math.absf %128 : f32
      wf.yield %129 : f32
    }
    %130 = wf.nrm2 %127 : tensor<?xf32>
    %131 = arith.extf %130 : f32 to f64
    %132 = arith.divf %126, %52 : f64
    %133 = math.sqrt %126 : f64
    %134 = math.sqrt %131 : f64
    %135 = arith.mulf %133, %134 : f64
    %136 = arith.maximumf %135, %25 : f64
    %137 = arith.bitcast %136 : f64 to i64
    %138 = arith.andi %137, %28 : i64
    %139 = arith.bitcast %138 : i64 to f64
    %140 = arith.divf %32, %139 : f64
    %141 = arith.truncf %140 : f64 to f32
    %142 = wf.map %120 : tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%143: f32):
      %144 = arith.mulf %141, %143 : f32
      wf.yield %144 : f32
    }
    %145 = wf.map %120 : tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%146: f32):
      %147 = arith.mulf %141, %146 : f32
      wf.yield %147 : f32
    }
    %148 = arith.cmpi eq, %88, %20 : i64
    %149 = arith.maximumf %94, %61 : f64
    %150 = arith.cmpf ole, %132, %149 : f64
    %151 = arith.cmpf olt, %132, %93 : f64
    %152 = arith.andi %151, %150 : i1
    %153 = arith.ori %148, %152 : i1
    %154 = wf.map %87, %91 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%155: f32, %156: f32):
      %157 = arith.select %153, %155, %156 : f32
      wf.yield %157 : f32
    }
    %158 = arith.select %153, %132, %92 : f64
    %159 = arith.select %153, %132, %93 : f64
    %160 = arith.select %148, %132, %94 : f64
    %161 = arith.divf %93, %67 : f64
    %162 = arith.cmpf olt, %132, %161 : f64
    %163 = arith.andi %153, %162 : i1
    %164 = arith.addi %95, %31 : i64
    %165 = arith.select %163, %20, %164 : i64
    %166 = math.isfinite %132 : f64
    %167 = arith.cmpi slt, %165, %66 : i64
    %168 = arith.andi %166, %167 : i1
    %169 = arith.cmpf ogt, %159, %61 : f64
    %170 = arith.andi %169, %168 : i1
    %171 = arith.cmpi slt, %89, %max_iterations : i64
    %172 = arith.andi %170, %171 : i1
    %173 = arith.select %148, %61, %68 : f64
    %174 = arith.mulf %69, %132 : f64
    %175 = arith.maximumf %90, %174 : f64
    %176 = arith.maximumf %173, %175 : f64
    %177 = arith.subi %max_iterations, %89 : i64
    %178 = arith.select %172, %177, %20 : i64
    %179 = arith.mulf %140, %52 : f64
    %180 = arith.divf %32, %179 : f64
    %181 = wf.map %142, %145 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%182: f32, %183: f32):
      %184 = arith.extf %182 : f32 to f64
      %185 = arith.extf %183 : f32 to f64
      %186 = arith.mulf %184, %185 : f64
      wf.yield %186 : f64
    }
    %187 = wf.reduce add %181 : tensor<?xf64>
    %188 = math.sqrt %187 : f64
    %189 = arith.divf %32, %188 : f64
    %190 = arith.truncf %189 : f64 to f32
    %191 = wf.map %142 : tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%192: f32):
      %193 = arith.mulf %190, %192 : f32
      wf.yield %193 : f32
    }
    %194 = wf.map %145 : tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%195: f32):
      %196 = arith.mulf %190, %195 : f32
      wf.yield %196 : f32
    }
    %197 = tensor.splat %21[%4] : tensor<?xf32>
    %198 = arith.cmpi sgt, %178, %20 : i64
    %199, %200, %201, %202, %203, %204, %205, %206, %207, %208, %209, %210, %211, %212, %213, %214, %215, %216, %217, %218, %219 = scf.while (%220 = %198, %221 = %178, %222 = %132, %223 = %194, %224 = %191, %225 = %53, %226 = %53, %227 = %188, %228 = %197, %229 = %53, %230 = %197, %231 = %53, %232 = %53, %233 = %53, %234 = %32, %235 = %53, %236 = %197, %237 = %32, %238 = %53, %239 = %197, %240 = %32) : (i1, i64, f64, tensor<?xf32>, tensor<?xf32>, f64, f64, f64, tensor<?xf32>, f64, tensor<?xf32>, f64, f64, f64, f64, f64, tensor<?xf32>, f64, f64, tensor<?xf32>, f64) -> (i1, i64, f64, tensor<?xf32>, tensor<?xf32>, f64, f64, f64, tensor<?xf32>, f64, tensor<?xf32>, f64, f64, f64, f64, f64, tensor<?xf32>, f64, f64, tensor<?xf32>, f64) {
      scf.condition(%220) %220, %221, %222, %223, %224, %225, %226, %227, %228, %229, %230, %231, %232, %233, %234, %235, %236, %237, %238, %239, %240 : i1, i64, f64, tensor<?xf32>, tensor<?xf32>, f64, f64, f64, tensor<?xf32>, f64, tensor<?xf32>, f64, f64, f64, f64, f64, tensor<?xf32>, f64, f64, tensor<?xf32>, f64
    } do {
    ^bb0(%220: i1, %221: i64, %222: f64, %223: tensor<?xf32>, %224: tensor<?xf32>, %225: f64, %226: f64, %227: f64, %228: tensor<?xf32>, %229: f64, %230: tensor<?xf32>, %231: f64, %232: f64, %233: f64, %234: f64, %235: f64, %236: tensor<?xf32>, %237: f64, %238: f64, %239: tensor<?xf32>, %240: f64):
      %241 = arith.truncf %238 : f64 to f32
      %242 = wf.map %230 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%243: f32):
        %244 = arith.mulf %241, %243 : f32
        wf.yield %244 : f32
      }
      %245 = wf.spmv %A, %223 : !matrix32, tensor<?xf32>
      %246 = wf.map %223 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%247: f32):
        %248 = arith.mulf %21, %247 : f32
        wf.yield %248 : f32
      }
      %249 = wf.map %245, %246 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%250: f32, %251: f32):
        %252 = arith.subf %250, %251 : f32
        wf.yield %252 : f32
      }
      %253 = wf.map %249, %242 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%254: f32, %255: f32):
        %256 = arith.subf %254, %255 : f32
        wf.yield %256 : f32
      }
      %257 = wf.map %223, %253 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf64> {
      ^bb0(%258: f32, %259: f32):
        %260 = arith.extf %258 : f32 to f64
        %261 = arith.extf %259 : f32 to f64
        %262 = arith.mulf %260, %261 : f64
        wf.yield %262 : f64
      }
      %263 = wf.reduce add %257 : tensor<?xf64>
      %264 = wf.map %253 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%265: f32):
        %266 = math.absf %265 : f32
        wf.yield %266 : f32
      }
      %267 = wf.reduce max %264 : tensor<?xf32>
      %268 = arith.maximumf %71, %267 : f32
      %269 = arith.extf %268 : f32 to f64
      %270 = arith.maximumf %269, %25 : f64
      %271 = arith.bitcast %270 : f64 to i64
      %272 = arith.andi %271, %28 : i64
      %273 = arith.bitcast %272 : i64 to f64
      %274 = arith.divf %32, %273 : f64
      %275 = arith.negf %263 : f64
      %276 = arith.truncf %275 : f64 to f32
      %277 = wf.map %224 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%278: f32):
        %279 = arith.mulf %276, %278 : f32
        wf.yield %279 : f32
      }
      %280 = wf.map %277, %253 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%281: f32, %282: f32):
        %283 = arith.addf %281, %282 : f32
        wf.yield %283 : f32
      }
      %284 = arith.truncf %274 : f64 to f32
      %285 = wf.map %280 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%286: f32):
        %287 = arith.mulf %284, %286 : f32
        wf.yield %287 : f32
      }
      %288 = wf.map %285 : tensor<?xf32> -> tensor<?xf64> {
      ^bb0(%289: f32):
        %290 = arith.extf %289 : f32 to f64
        %291 = arith.mulf %290, %290 : f64
        wf.yield %291 : f64
      }
      %292 = wf.reduce add %288 : tensor<?xf64>
      %293 = math.sqrt %292 : f64
      %294 = arith.cmpf ogt, %293, %53 : f64
      %295 = arith.divf %32, %293 : f64
      %296 = arith.select %294, %295, %53 : f64
      %297 = arith.divf %293, %274 : f64
      %298 = arith.truncf %296 : f64 to f32
      %299 = wf.map %285 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%300: f32):
        %301 = arith.mulf %298, %300 : f32
        wf.yield %301 : f32
      }
      %302 = wf.map %285 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%303: f32):
        %304 = arith.mulf %298, %303 : f32
        wf.yield %304 : f32
      }
      %305 = arith.mulf %237, %240 : f64
      %306 = arith.mulf %305, %238 : f64
      %307 = arith.mulf %226, %263 : f64
      %308 = arith.addf %306, %307 : f64
      %309 = arith.divf %308, %234 : f64
      %310 = arith.mulf %237, %263 : f64
      %311 = arith.mulf %226, %240 : f64
      %312 = arith.mulf %311, %238 : f64
      %313 = arith.subf %310, %312 : f64
      %314 = arith.negf %235 : f64
      %315 = arith.negf %309 : f64
      %316 = arith.truncf %315 : f64 to f32
      %317 = wf.map %228 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%318: f32):
        %319 = arith.mulf %316, %318 : f32
        wf.yield %319 : f32
      }
      %320 = wf.map %317, %223 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%321: f32, %322: f32):
        %323 = arith.addf %321, %322 : f32
        wf.yield %323 : f32
      }
      %324 = arith.truncf %314 : f64 to f32
      %325 = wf.map %239 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%326: f32):
        %327 = arith.mulf %324, %326 : f32
        wf.yield %327 : f32
      }
      %328 = wf.map %325, %320 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%329: f32, %330: f32):
        %331 = arith.addf %329, %330 : f32
        wf.yield %331 : f32
      }
      %332 = arith.mulf %309, %231 : f64
      %333 = arith.mulf %235, %232 : f64
      %334 = arith.addf %332, %333 : f64
      %335 = arith.mulf %309, %232 : f64
      %336 = arith.mulf %235, %233 : f64
      %337 = arith.addf %335, %336 : f64
      %338 = arith.mulf %309, %334 : f64
      %339 = arith.mulf %235, %337 : f64
      %340 = arith.addf %338, %339 : f64
      %341 = math.absf %340 : f64
      %342 = arith.addf %32, %341 : f64
      %343 = arith.negf %334 : f64
      %344 = arith.mulf %226, %297 : f64
      %345 = arith.divf %344, %234 : f64
      %346 = math.absf %313 : f64
      %347 = math.absf %297 : f64
      %348 = arith.maximumf %346, %347 : f64
      %349 = arith.minimumf %346, %347 : f64
      %350 = arith.cmpf oeq, %348, %53 : f64
      %351 = arith.divf %349, %348 : f64
      %352 = arith.mulf %351, %351 : f64
      %353 = arith.addf %32, %352 : f64
      %354 = math.sqrt %353 : f64
      %355 = arith.mulf %348, %354 : f64
      %356 = arith.select %350, %53, %355 : f64
      %357 = math.isinf %313 : f64
      %358 = math.isinf %297 : f64
      %359 = arith.ori %357, %358 : i1
      %360 = arith.select %359, %65, %356 : f64
      %361 = arith.divf %313, %360 : f64
      %362 = arith.divf %297, %360 : f64
      %363 = math.absf %263 : f64
      %364 = arith.maximumf %363, %347 : f64
      %365 = arith.minimumf %363, %347 : f64
      %366 = arith.cmpf oeq, %364, %53 : f64
      %367 = arith.divf %365, %364 : f64
      %368 = arith.mulf %367, %367 : f64
      %369 = arith.addf %32, %368 : f64
      %370 = math.sqrt %369 : f64
      %371 = arith.mulf %364, %370 : f64
      %372 = arith.select %366, %53, %371 : f64
      %373 = math.isinf %263 : f64
      %374 = arith.ori %373, %358 : i1
      %375 = arith.select %374, %65, %372 : f64
      %376 = arith.maxnumf %225, %375 : f64
      %377 = math.absf %361 : f64
      %378 = math.sqrt %342 : f64
      %379 = arith.mulf %377, %378 : f64
      %380 = arith.divf %379, %360 : f64
      %381 = arith.mulf %361, %361 : f64
      %382 = arith.mulf %376, %380 : f64
      %383 = arith.divf %381, %69 : f64
      %384 = arith.addf %72, %383 : f64
      %385 = arith.cmpf olt, %382, %384 : f64
      %386 = arith.mulf %361, %227 : f64
      %387 = arith.divf %386, %360 : f64
      %388 = arith.truncf %387 : f64 to f32
      %389 = wf.map %328 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%390: f32):
        %391 = arith.mulf %388, %390 : f32
        wf.yield %391 : f32
      }
      %392 = wf.map %389, %236 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%393: f32, %394: f32):
        %395 = arith.addf %393, %394 : f32
        wf.yield %395 : f32
      }
      %396 = wf.map %392, %236 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%397: f32, %398: f32):
        %399 = arith.select %385, %397, %398 : f32
        wf.yield %399 : f32
      }
      %400 = math.absf %227 : f64
      %401 = arith.mulf %400, %380 : f64
      %402 = arith.maximumf %229, %401 : f64
      %403 = arith.select %385, %402, %229 : f64
      %404 = arith.negf %362 : f64
      %405 = arith.mulf %404, %227 : f64
      %406 = arith.select %385, %405, %227 : f64
      %407 = math.absf %406 : f64
      %408 = arith.mulf %180, %407 : f64
      %409 = arith.extui %385 : i1 to i64
      %410 = arith.subi %221, %409 : i64
      %411 = arith.cmpf olt, %408, %222 : f64
      %412 = arith.select %411, %408, %222 : f64
      %413 = arith.mulf %65, %412 : f64
      %414 = arith.cmpf ole, %408, %413 : f64
      %415 = arith.andi %385, %414 : i1
      %416 = arith.cmpf ogt, %408, %176 : f64
      %417 = arith.andi %415, %416 : i1
      %418 = arith.cmpi sgt, %410, %20 : i64
      %419 = arith.andi %417, %418 : i1
      scf.yield %419, %410, %412, %302, %299, %376, %362, %406, %328, %403, %224, %342, %343, %231, %360, %345, %396, %361, %297, %228, %237 : i1, i64, f64, tensor<?xf32>, tensor<?xf32>, f64, f64, f64, tensor<?xf32>, f64, tensor<?xf32>, f64, f64, f64, f64, f64, tensor<?xf32>, f64, f64, tensor<?xf32>, f64
    }
    %420 = arith.divf %206, %188 : f64
    %421 = arith.mulf %420, %420 : f64
    %422 = arith.subf %32, %421 : f64
    %423 = arith.mulf %204, %208 : f64
    %424 = arith.divf %423, %188 : f64
    %425 = arith.divf %424, %67 : f64
    %426 = arith.divf %422, %69 : f64
    %427 = arith.addf %72, %426 : f64
    %428 = arith.cmpf olt, %425, %427 : f64
    %429 = arith.xori %428, %0 : i1
    %430 = wf.map %215 : tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%431: f32):
      %432 = arith.extf %431 : f32 to f64
      wf.yield %432 : f64
    }
    %433 = arith.divf %32, %140 : f64
    %434 = wf.map %430 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%435: f64):
      %436 = arith.mulf %435, %433 : f64
      wf.yield %436 : f64
    }
    %437 = wf.map %434 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%438: f64):
      %439 = arith.mulf %438, %73 : f64
      wf.yield %439 : f64
    }
    %440 = wf.map %87 : tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%441: f32):
      %442 = arith.extf %441 : f32 to f64
      wf.yield %442 : f64
    }
    %443 = wf.map %440, %437 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%444: f64, %445: f64):
      %446 = arith.addf %444, %445 : f64
      wf.yield %446 : f64
    }
    %447 = wf.map %443 : tensor<?xf64> -> tensor<?xf32> {
    ^bb0(%448: f64):
      %449 = arith.truncf %448 : f64 to f32
      wf.yield %449 : f32
    }
    %450 = wf.map %447 : tensor<?xf32> -> tensor<?xi1> {
    ^bb0(%451: f32):
      %452 = math.isfinite %451 : f32
      wf.yield %452 : i1
    }
    %453 = wf.map %450, %447, %87 : tensor<?xi1>, tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%454: i1, %455: f32, %456: f32):
      %457 = arith.select %454, %455, %456 : f32
      wf.yield %457 : f32
    }
    %458 = wf.map %87, %453 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%459: f32, %460: f32):
      %461 = arith.select %429, %459, %460 : f32
      wf.yield %461 : f32
    }
    %462 = arith.divf %132, %75 : f64
    %463 = arith.cmpf olt, %201, %462 : f64
    %464 = arith.andi %429, %463 : i1
    %465 = arith.mulf %67, %201 : f64
    %466 = arith.select %464, %465, %53 : f64
    %467 = arith.subi %178, %200 : i64
    %468 = arith.addi %88, %31 : i64
    %469 = arith.addi %89, %467 : i64
    scf.yield %172, %458, %468, %469, %466, %154, %158, %159, %160, %165 : i1, tensor<?xf32>, i64, i64, f64, tensor<?xf32>, f64, f64, f64, i64
  }
  %470 = arith.truncf %82 : f64 to f32
  return %81, %79, %470 : tensor<?xf32>, i64, f32
}

func.func @minres_csr_f64(%A: !wf.matrix<csr, f64, i32>, %b: tensor<?xf64>, %x0: tensor<?xf64>, %rtol: f64, %max_iterations: i64) -> (tensor<?xf64> {wf.may_alias = [2]}, i64, f64) {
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
  %57 = arith.cmpi eq, %1, %5 : index
  cf.assert %57, "operands could not be broadcast together with shapes (?,) (?,)"
  %58 = arith.cmpi eq, %1, %4 : index
  cf.assert %58, "operands could not be broadcast together with shapes (?,) (?,)"
  %59 = arith.constant 0x7FF0000000000000 : f64
  %60 = arith.constant 4 : i64
  %61 = arith.constant 2.0 : f64
  %62 = arith.divf %55, %61 : f64
  %63 = arith.constant 1.7763568394002505e-15 : f64
  %64 = arith.cmpi eq, %2, %4 : index
  cf.assert %64, "shapes (?, ?) and (?,) are not aligned"
  %65 = arith.constant 100.0 : f64
  %66 = arith.divf %31, %32 : f64
  %67 = arith.cmpi eq, %4, %5 : index
  cf.assert %67, "operands could not be broadcast together with shapes (?,) (?,)"
  %68 = arith.constant 4.0 : f64
  %69, %70, %71, %72, %73, %74, %75, %76, %77, %78 = scf.while (%79 = %0, %80 = %50, %81 = %20, %82 = %20, %83 = %21, %84 = %50, %85 = %59, %86 = %59, %87 = %59, %88 = %20) : (i1, tensor<?xf64>, i64, i64, f64, tensor<?xf64>, f64, f64, f64, i64) -> (i1, tensor<?xf64>, i64, i64, f64, tensor<?xf64>, f64, f64, f64, i64) {
    scf.condition(%79) %79, %80, %81, %82, %83, %84, %85, %86, %87, %88 : i1, tensor<?xf64>, i64, i64, f64, tensor<?xf64>, f64, f64, f64, i64
  } do {
  ^bb0(%79: i1, %80: tensor<?xf64>, %81: i64, %82: i64, %83: f64, %84: tensor<?xf64>, %85: f64, %86: f64, %87: f64, %88: i64):
    %89 = wf.map %b : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%90: f64):
      %91 = arith.mulf %32, %90 : f64
      wf.yield %91 : f64
    }
    %92 = wf.map %80 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%93: f64):
      %94 = arith.mulf %32, %93 : f64
      wf.yield %94 : f64
    }
    %95 = wf.spmv %A, %92 : !wf.matrix<csr, f64, i32>, tensor<?xf64>
    %96 = wf.map %92 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%97: f64):
      %98 = arith.mulf %21, %97 : f64
      wf.yield %98 : f64
    }
    %99 = wf.map %95, %96 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%100: f64, %101: f64):
      %102 = arith.subf %100, %101 : f64
      wf.yield %102 : f64
    }
    %103 = wf.map %89, %99 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%104: f64, %105: f64):
      %106 = arith.subf %104, %105 : f64
      wf.yield %106 : f64
    }
    %107 = wf.map %103 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%108: f64):
      %109 = math.absf %108 : f64
      wf.yield %109 : f64
    }
    %110 = wf.nrm2 %107 : tensor<?xf64>
    %111 = wf.map %103 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%112: f64):
      %113 = math.absf %112 : f64
      wf.yield %113 : f64
    }
    %114 = wf.nrm2 %111 : tensor<?xf64>
    %115 = arith.divf %110, %48 : f64
    %116 = math.sqrt %110 : f64
    %117 = math.sqrt %114 : f64
    %118 = arith.mulf %116, %117 : f64
    %119 = arith.maximumf %118, %24 : f64
    %120 = arith.bitcast %119 : f64 to i64
    %121 = arith.andi %120, %27 : i64
    %122 = arith.bitcast %121 : i64 to f64
    %123 = arith.divf %31, %122 : f64
    %124 = wf.map %103 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%125: f64):
      %126 = arith.mulf %123, %125 : f64
      wf.yield %126 : f64
    }
    %127 = wf.map %103 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%128: f64):
      %129 = arith.mulf %123, %128 : f64
      wf.yield %129 : f64
    }
    %130 = arith.cmpi eq, %81, %20 : i64
    %131 = arith.maximumf %87, %55 : f64
    %132 = arith.cmpf ole, %115, %131 : f64
    %133 = arith.cmpf olt, %115, %86 : f64
    %134 = arith.andi %133, %132 : i1
    %135 = arith.ori %130, %134 : i1
    %136 = wf.map %80, %84 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%137: f64, %138: f64):
      %139 = arith.select %135, %137, %138 : f64
      wf.yield %139 : f64
    }
    %140 = arith.select %135, %115, %85 : f64
    %141 = arith.select %135, %115, %86 : f64
    %142 = arith.select %130, %115, %87 : f64
    %143 = arith.divf %86, %61 : f64
    %144 = arith.cmpf olt, %115, %143 : f64
    %145 = arith.andi %135, %144 : i1
    %146 = arith.addi %88, %30 : i64
    %147 = arith.select %145, %20, %146 : i64
    %148 = math.isfinite %115 : f64
    %149 = arith.cmpi slt, %147, %60 : i64
    %150 = arith.andi %148, %149 : i1
    %151 = arith.cmpf ogt, %141, %55 : f64
    %152 = arith.andi %151, %150 : i1
    %153 = arith.cmpi slt, %82, %max_iterations : i64
    %154 = arith.andi %152, %153 : i1
    %155 = arith.select %130, %55, %62 : f64
    %156 = arith.mulf %63, %115 : f64
    %157 = arith.maximumf %83, %156 : f64
    %158 = arith.maximumf %155, %157 : f64
    %159 = arith.subi %max_iterations, %82 : i64
    %160 = arith.select %154, %159, %20 : i64
    %161 = arith.mulf %123, %48 : f64
    %162 = arith.divf %31, %161 : f64
    %163 = wf.map %124, %127 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%164: f64, %165: f64):
      %166 = arith.mulf %164, %165 : f64
      wf.yield %166 : f64
    }
    %167 = wf.reduce add %163 : tensor<?xf64>
    %168 = math.sqrt %167 : f64
    %169 = arith.divf %31, %168 : f64
    %170 = wf.map %124 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%171: f64):
      %172 = arith.mulf %169, %171 : f64
      wf.yield %172 : f64
    }
    %173 = wf.map %127 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%174: f64):
      %175 = arith.mulf %169, %174 : f64
      wf.yield %175 : f64
    }
    %176 = tensor.splat %21[%4] : tensor<?xf64>
    %177 = arith.cmpi sgt, %160, %20 : i64
    %178, %179, %180, %181, %182, %183, %184, %185, %186, %187, %188, %189, %190, %191, %192, %193, %194, %195, %196, %197, %198 = scf.while (%199 = %177, %200 = %160, %201 = %115, %202 = %173, %203 = %170, %204 = %21, %205 = %21, %206 = %168, %207 = %176, %208 = %21, %209 = %176, %210 = %21, %211 = %21, %212 = %21, %213 = %31, %214 = %21, %215 = %176, %216 = %31, %217 = %21, %218 = %176, %219 = %31) : (i1, i64, f64, tensor<?xf64>, tensor<?xf64>, f64, f64, f64, tensor<?xf64>, f64, tensor<?xf64>, f64, f64, f64, f64, f64, tensor<?xf64>, f64, f64, tensor<?xf64>, f64) -> (i1, i64, f64, tensor<?xf64>, tensor<?xf64>, f64, f64, f64, tensor<?xf64>, f64, tensor<?xf64>, f64, f64, f64, f64, f64, tensor<?xf64>, f64, f64, tensor<?xf64>, f64) {
      scf.condition(%199) %199, %200, %201, %202, %203, %204, %205, %206, %207, %208, %209, %210, %211, %212, %213, %214, %215, %216, %217, %218, %219 : i1, i64, f64, tensor<?xf64>, tensor<?xf64>, f64, f64, f64, tensor<?xf64>, f64, tensor<?xf64>, f64, f64, f64, f64, f64, tensor<?xf64>, f64, f64, tensor<?xf64>, f64
    } do {
    ^bb0(%199: i1, %200: i64, %201: f64, %202: tensor<?xf64>, %203: tensor<?xf64>, %204: f64, %205: f64, %206: f64, %207: tensor<?xf64>, %208: f64, %209: tensor<?xf64>, %210: f64, %211: f64, %212: f64, %213: f64, %214: f64, %215: tensor<?xf64>, %216: f64, %217: f64, %218: tensor<?xf64>, %219: f64):
      %220 = wf.map %209 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%221: f64):
        %222 = arith.mulf %217, %221 : f64
        wf.yield %222 : f64
      }
      %223 = wf.spmv %A, %202 : !wf.matrix<csr, f64, i32>, tensor<?xf64>
      %224 = wf.map %202 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%225: f64):
        %226 = arith.mulf %21, %225 : f64
        wf.yield %226 : f64
      }
      %227 = wf.map %223, %224 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%228: f64, %229: f64):
        %230 = arith.subf %228, %229 : f64
        wf.yield %230 : f64
      }
      %231 = wf.map %227, %220 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%232: f64, %233: f64):
        %234 = arith.subf %232, %233 : f64
        wf.yield %234 : f64
      }
      %235 = wf.map %202, %231 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%236: f64, %237: f64):
        %238 = arith.mulf %236, %237 : f64
        wf.yield %238 : f64
      }
      %239 = wf.reduce add %235 : tensor<?xf64>
      %240 = wf.map %231 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%241: f64):
        %242 = math.absf %241 : f64
        wf.yield %242 : f64
      }
      %243 = wf.reduce max %240 : tensor<?xf64>
      %244 = arith.maximumf %24, %243 : f64
      %245 = arith.maximumf %244, %24 : f64
      %246 = arith.bitcast %245 : f64 to i64
      %247 = arith.andi %246, %27 : i64
      %248 = arith.bitcast %247 : i64 to f64
      %249 = arith.divf %31, %248 : f64
      %250 = arith.negf %239 : f64
      %251 = wf.map %203 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%252: f64):
        %253 = arith.mulf %250, %252 : f64
        wf.yield %253 : f64
      }
      %254 = wf.map %251, %231 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%255: f64, %256: f64):
        %257 = arith.addf %255, %256 : f64
        wf.yield %257 : f64
      }
      %258 = wf.map %254 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%259: f64):
        %260 = arith.mulf %249, %259 : f64
        wf.yield %260 : f64
      }
      %261 = wf.map %258 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%262: f64):
        %263 = arith.mulf %262, %262 : f64
        wf.yield %263 : f64
      }
      %264 = wf.reduce add %261 : tensor<?xf64>
      %265 = math.sqrt %264 : f64
      %266 = arith.cmpf ogt, %265, %21 : f64
      %267 = arith.divf %31, %265 : f64
      %268 = arith.select %266, %267, %21 : f64
      %269 = arith.divf %265, %249 : f64
      %270 = wf.map %258 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%271: f64):
        %272 = arith.mulf %268, %271 : f64
        wf.yield %272 : f64
      }
      %273 = wf.map %258 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%274: f64):
        %275 = arith.mulf %268, %274 : f64
        wf.yield %275 : f64
      }
      %276 = arith.mulf %216, %219 : f64
      %277 = arith.mulf %276, %217 : f64
      %278 = arith.mulf %205, %239 : f64
      %279 = arith.addf %277, %278 : f64
      %280 = arith.divf %279, %213 : f64
      %281 = arith.mulf %216, %239 : f64
      %282 = arith.mulf %205, %219 : f64
      %283 = arith.mulf %282, %217 : f64
      %284 = arith.subf %281, %283 : f64
      %285 = arith.negf %214 : f64
      %286 = arith.negf %280 : f64
      %287 = wf.map %207 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%288: f64):
        %289 = arith.mulf %286, %288 : f64
        wf.yield %289 : f64
      }
      %290 = wf.map %287, %202 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%291: f64, %292: f64):
        %293 = arith.addf %291, %292 : f64
        wf.yield %293 : f64
      }
      %294 = wf.map %218 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%295: f64):
        %296 = arith.mulf %285, %295 : f64
        wf.yield %296 : f64
      }
      %297 = wf.map %294, %290 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%298: f64, %299: f64):
        %300 = arith.addf %298, %299 : f64
        wf.yield %300 : f64
      }
      %301 = arith.mulf %280, %210 : f64
      %302 = arith.mulf %214, %211 : f64
      %303 = arith.addf %301, %302 : f64
      %304 = arith.mulf %280, %211 : f64
      %305 = arith.mulf %214, %212 : f64
      %306 = arith.addf %304, %305 : f64
      %307 = arith.mulf %280, %303 : f64
      %308 = arith.mulf %214, %306 : f64
      %309 = arith.addf %307, %308 : f64
      %310 = math.absf %309 : f64
      %311 = arith.addf %31, %310 : f64
      %312 = arith.negf %303 : f64
      %313 = arith.mulf %205, %269 : f64
      %314 = arith.divf %313, %213 : f64
      %315 = math.absf %284 : f64
      %316 = math.absf %269 : f64
      %317 = arith.maximumf %315, %316 : f64
      %318 = arith.minimumf %315, %316 : f64
      %319 = arith.cmpf oeq, %317, %21 : f64
      %320 = arith.divf %318, %317 : f64
      %321 = arith.mulf %320, %320 : f64
      %322 = arith.addf %31, %321 : f64
      %323 = math.sqrt %322 : f64
      %324 = arith.mulf %317, %323 : f64
      %325 = arith.select %319, %21, %324 : f64
      %326 = math.isinf %284 : f64
      %327 = math.isinf %269 : f64
      %328 = arith.ori %326, %327 : i1
      %329 = arith.select %328, %59, %325 : f64
      %330 = arith.divf %284, %329 : f64
      %331 = arith.divf %269, %329 : f64
      %332 = math.absf %239 : f64
      %333 = arith.maximumf %332, %316 : f64
      %334 = arith.minimumf %332, %316 : f64
      %335 = arith.cmpf oeq, %333, %21 : f64
      %336 = arith.divf %334, %333 : f64
      %337 = arith.mulf %336, %336 : f64
      %338 = arith.addf %31, %337 : f64
      %339 = math.sqrt %338 : f64
      %340 = arith.mulf %333, %339 : f64
      %341 = arith.select %335, %21, %340 : f64
      %342 = math.isinf %239 : f64
      %343 = arith.ori %342, %327 : i1
      %344 = arith.select %343, %59, %341 : f64
      %345 = arith.maxnumf %204, %344 : f64
      %346 = math.absf %330 : f64
      %347 = math.sqrt %311 : f64
      %348 = arith.mulf %346, %347 : f64
      %349 = arith.divf %348, %329 : f64
      %350 = arith.mulf %330, %330 : f64
      %351 = arith.mulf %345, %349 : f64
      %352 = arith.divf %350, %63 : f64
      %353 = arith.addf %65, %352 : f64
      %354 = arith.cmpf olt, %351, %353 : f64
      %355 = arith.mulf %330, %206 : f64
      %356 = arith.divf %355, %329 : f64
      %357 = wf.map %297 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%358: f64):
        %359 = arith.mulf %356, %358 : f64
        wf.yield %359 : f64
      }
      %360 = wf.map %357, %215 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%361: f64, %362: f64):
        %363 = arith.addf %361, %362 : f64
        wf.yield %363 : f64
      }
      %364 = wf.map %360, %215 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%365: f64, %366: f64):
        %367 = arith.select %354, %365, %366 : f64
        wf.yield %367 : f64
      }
      %368 = math.absf %206 : f64
      %369 = arith.mulf %368, %349 : f64
      %370 = arith.maximumf %208, %369 : f64
      %371 = arith.select %354, %370, %208 : f64
      %372 = arith.negf %331 : f64
      %373 = arith.mulf %372, %206 : f64
      %374 = arith.select %354, %373, %206 : f64
      %375 = math.absf %374 : f64
      %376 = arith.mulf %162, %375 : f64
      %377 = arith.extui %354 : i1 to i64
      %378 = arith.subi %200, %377 : i64
      %379 = arith.cmpf olt, %376, %201 : f64
      %380 = arith.select %379, %376, %201 : f64
      %381 = arith.mulf %59, %380 : f64
      %382 = arith.cmpf ole, %376, %381 : f64
      %383 = arith.andi %354, %382 : i1
      %384 = arith.cmpf ogt, %376, %158 : f64
      %385 = arith.andi %383, %384 : i1
      %386 = arith.cmpi sgt, %378, %20 : i64
      %387 = arith.andi %385, %386 : i1
      scf.yield %387, %378, %380, %273, %270, %345, %331, %374, %297, %371, %203, %311, %312, %210, %329, %314, %364, %330, %269, %207, %216 : i1, i64, f64, tensor<?xf64>, tensor<?xf64>, f64, f64, f64, tensor<?xf64>, f64, tensor<?xf64>, f64, f64, f64, f64, f64, tensor<?xf64>, f64, f64, tensor<?xf64>, f64
    }
    %388 = arith.divf %185, %168 : f64
    %389 = arith.mulf %388, %388 : f64
    %390 = arith.subf %31, %389 : f64
    %391 = arith.mulf %183, %187 : f64
    %392 = arith.divf %391, %168 : f64
    %393 = arith.divf %392, %61 : f64
    %394 = arith.divf %390, %63 : f64
    %395 = arith.addf %65, %394 : f64
    %396 = arith.cmpf olt, %393, %395 : f64
    %397 = arith.xori %396, %0 : i1
    %398 = arith.divf %31, %123 : f64
    %399 = wf.map %194 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%400: f64):
      %401 = arith.mulf %400, %398 : f64
      wf.yield %401 : f64
    }
    %402 = wf.map %399 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%403: f64):
      %404 = arith.mulf %403, %66 : f64
      wf.yield %404 : f64
    }
    %405 = wf.map %80, %402 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%406: f64, %407: f64):
      %408 = arith.addf %406, %407 : f64
      wf.yield %408 : f64
    }
    %409 = wf.map %405 : tensor<?xf64> -> tensor<?xi1> {
    ^bb0(%410: f64):
      %411 = math.isfinite %410 : f64
      wf.yield %411 : i1
    }
    %412 = wf.map %409, %405, %80 : tensor<?xi1>, tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%413: i1, %414: f64, %415: f64):
      %416 = arith.select %413, %414, %415 : f64
      wf.yield %416 : f64
    }
    %417 = wf.map %80, %412 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%418: f64, %419: f64):
      %420 = arith.select %397, %418, %419 : f64
      wf.yield %420 : f64
    }
    %421 = arith.divf %115, %68 : f64
    %422 = arith.cmpf olt, %180, %421 : f64
    %423 = arith.andi %397, %422 : i1
    %424 = arith.mulf %61, %180 : f64
    %425 = arith.select %423, %424, %21 : f64
    %426 = arith.subi %160, %179 : i64
    %427 = arith.addi %81, %30 : i64
    %428 = arith.addi %82, %426 : i64
    scf.yield %154, %417, %427, %428, %425, %136, %140, %141, %142, %147 : i1, tensor<?xf64>, i64, i64, f64, tensor<?xf64>, f64, f64, f64, i64
  }
  return %74, %72, %75 : tensor<?xf64>, i64, f64
}

func.func @minres_csr_f32(%A: !wf.matrix<csr, f32, i32>, %b: tensor<?xf32>, %x0: tensor<?xf32>, %rtol: f32, %max_iterations: i64) -> (tensor<?xf32> {wf.may_alias = [2]}, i64, f32) {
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
  %63 = arith.cmpi eq, %1, %5 : index
  cf.assert %63, "operands could not be broadcast together with shapes (?,) (?,)"
  %64 = arith.cmpi eq, %1, %4 : index
  cf.assert %64, "operands could not be broadcast together with shapes (?,) (?,)"
  %65 = arith.constant 0x7FF0000000000000 : f64
  %66 = arith.constant 4 : i64
  %67 = arith.constant 2.0 : f64
  %68 = arith.divf %61, %67 : f64
  %69 = arith.constant 9.5367431640625e-07 : f64
  %70 = arith.cmpi eq, %2, %4 : index
  cf.assert %70, "shapes (?, ?) and (?,) are not aligned"
  %71 = arith.constant 1.1754943508222875e-38 : f32
  %72 = arith.constant 100.0 : f64
  %73 = arith.divf %32, %33 : f64
  %74 = arith.cmpi eq, %4, %5 : index
  cf.assert %74, "operands could not be broadcast together with shapes (?,) (?,)"
  %75 = arith.constant 4.0 : f64
  %76, %77, %78, %79, %80, %81, %82, %83, %84, %85 = scf.while (%86 = %0, %87 = %55, %88 = %20, %89 = %20, %90 = %53, %91 = %55, %92 = %65, %93 = %65, %94 = %65, %95 = %20) : (i1, tensor<?xf32>, i64, i64, f64, tensor<?xf32>, f64, f64, f64, i64) -> (i1, tensor<?xf32>, i64, i64, f64, tensor<?xf32>, f64, f64, f64, i64) {
    scf.condition(%86) %86, %87, %88, %89, %90, %91, %92, %93, %94, %95 : i1, tensor<?xf32>, i64, i64, f64, tensor<?xf32>, f64, f64, f64, i64
  } do {
  ^bb0(%86: i1, %87: tensor<?xf32>, %88: i64, %89: i64, %90: f64, %91: tensor<?xf32>, %92: f64, %93: f64, %94: f64, %95: i64):
    %96 = wf.map %b : tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%97: f32):
      %98 = arith.extf %97 : f32 to f64
      wf.yield %98 : f64
    }
    %99 = wf.map %96 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%100: f64):
      %101 = arith.mulf %33, %100 : f64
      wf.yield %101 : f64
    }
    %102 = wf.map %87 : tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%103: f32):
      %104 = arith.extf %103 : f32 to f64
      wf.yield %104 : f64
    }
    %105 = wf.map %102 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%106: f64):
      %107 = arith.mulf %33, %106 : f64
      wf.yield %107 : f64
    }
    %108 = wf.spmv %A, %105 : !wf.matrix<csr, f32, i32>, tensor<?xf64>
    %109 = wf.map %105 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%110: f64):
      %111 = arith.mulf %53, %110 : f64
      wf.yield %111 : f64
    }
    %112 = wf.map %108, %109 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%113: f64, %114: f64):
      %115 = arith.subf %113, %114 : f64
      wf.yield %115 : f64
    }
    %116 = wf.map %99, %112 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%117: f64, %118: f64):
      %119 = arith.subf %117, %118 : f64
      wf.yield %119 : f64
    }
    %120 = wf.map %116 : tensor<?xf64> -> tensor<?xf32> {
    ^bb0(%121: f64):
      %122 = arith.truncf %121 : f64 to f32
      wf.yield %122 : f32
    }
    %123 = wf.map %116 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%124: f64):
      %125 = math.absf %124 : f64
      wf.yield %125 : f64
    }
    %126 = wf.nrm2 %123 : tensor<?xf64>
    %127 = wf.map %120 : tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%128: f32):
      %129 = math.absf %128 : f32
      wf.yield %129 : f32
    }
    %130 = wf.nrm2 %127 : tensor<?xf32>
    %131 = arith.extf %130 : f32 to f64
    %132 = arith.divf %126, %52 : f64
    %133 = math.sqrt %126 : f64
    %134 = math.sqrt %131 : f64
    %135 = arith.mulf %133, %134 : f64
    %136 = arith.maximumf %135, %25 : f64
    %137 = arith.bitcast %136 : f64 to i64
    %138 = arith.andi %137, %28 : i64
    %139 = arith.bitcast %138 : i64 to f64
    %140 = arith.divf %32, %139 : f64
    %141 = arith.truncf %140 : f64 to f32
    %142 = wf.map %120 : tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%143: f32):
      %144 = arith.mulf %141, %143 : f32
      wf.yield %144 : f32
    }
    %145 = wf.map %120 : tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%146: f32):
      %147 = arith.mulf %141, %146 : f32
      wf.yield %147 : f32
    }
    %148 = arith.cmpi eq, %88, %20 : i64
    %149 = arith.maximumf %94, %61 : f64
    %150 = arith.cmpf ole, %132, %149 : f64
    %151 = arith.cmpf olt, %132, %93 : f64
    %152 = arith.andi %151, %150 : i1
    %153 = arith.ori %148, %152 : i1
    %154 = wf.map %87, %91 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%155: f32, %156: f32):
      %157 = arith.select %153, %155, %156 : f32
      wf.yield %157 : f32
    }
    %158 = arith.select %153, %132, %92 : f64
    %159 = arith.select %153, %132, %93 : f64
    %160 = arith.select %148, %132, %94 : f64
    %161 = arith.divf %93, %67 : f64
    %162 = arith.cmpf olt, %132, %161 : f64
    %163 = arith.andi %153, %162 : i1
    %164 = arith.addi %95, %31 : i64
    %165 = arith.select %163, %20, %164 : i64
    %166 = math.isfinite %132 : f64
    %167 = arith.cmpi slt, %165, %66 : i64
    %168 = arith.andi %166, %167 : i1
    %169 = arith.cmpf ogt, %159, %61 : f64
    %170 = arith.andi %169, %168 : i1
    %171 = arith.cmpi slt, %89, %max_iterations : i64
    %172 = arith.andi %170, %171 : i1
    %173 = arith.select %148, %61, %68 : f64
    %174 = arith.mulf %69, %132 : f64
    %175 = arith.maximumf %90, %174 : f64
    %176 = arith.maximumf %173, %175 : f64
    %177 = arith.subi %max_iterations, %89 : i64
    %178 = arith.select %172, %177, %20 : i64
    %179 = arith.mulf %140, %52 : f64
    %180 = arith.divf %32, %179 : f64
    %181 = wf.map %142, %145 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%182: f32, %183: f32):
      %184 = arith.extf %182 : f32 to f64
      %185 = arith.extf %183 : f32 to f64
      %186 = arith.mulf %184, %185 : f64
      wf.yield %186 : f64
    }
    %187 = wf.reduce add %181 : tensor<?xf64>
    %188 = math.sqrt %187 : f64
    %189 = arith.divf %32, %188 : f64
    %190 = arith.truncf %189 : f64 to f32
    %191 = wf.map %142 : tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%192: f32):
      %193 = arith.mulf %190, %192 : f32
      wf.yield %193 : f32
    }
    %194 = wf.map %145 : tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%195: f32):
      %196 = arith.mulf %190, %195 : f32
      wf.yield %196 : f32
    }
    %197 = tensor.splat %21[%4] : tensor<?xf32>
    %198 = arith.cmpi sgt, %178, %20 : i64
    %199, %200, %201, %202, %203, %204, %205, %206, %207, %208, %209, %210, %211, %212, %213, %214, %215, %216, %217, %218, %219 = scf.while (%220 = %198, %221 = %178, %222 = %132, %223 = %194, %224 = %191, %225 = %53, %226 = %53, %227 = %188, %228 = %197, %229 = %53, %230 = %197, %231 = %53, %232 = %53, %233 = %53, %234 = %32, %235 = %53, %236 = %197, %237 = %32, %238 = %53, %239 = %197, %240 = %32) : (i1, i64, f64, tensor<?xf32>, tensor<?xf32>, f64, f64, f64, tensor<?xf32>, f64, tensor<?xf32>, f64, f64, f64, f64, f64, tensor<?xf32>, f64, f64, tensor<?xf32>, f64) -> (i1, i64, f64, tensor<?xf32>, tensor<?xf32>, f64, f64, f64, tensor<?xf32>, f64, tensor<?xf32>, f64, f64, f64, f64, f64, tensor<?xf32>, f64, f64, tensor<?xf32>, f64) {
      scf.condition(%220) %220, %221, %222, %223, %224, %225, %226, %227, %228, %229, %230, %231, %232, %233, %234, %235, %236, %237, %238, %239, %240 : i1, i64, f64, tensor<?xf32>, tensor<?xf32>, f64, f64, f64, tensor<?xf32>, f64, tensor<?xf32>, f64, f64, f64, f64, f64, tensor<?xf32>, f64, f64, tensor<?xf32>, f64
    } do {
    ^bb0(%220: i1, %221: i64, %222: f64, %223: tensor<?xf32>, %224: tensor<?xf32>, %225: f64, %226: f64, %227: f64, %228: tensor<?xf32>, %229: f64, %230: tensor<?xf32>, %231: f64, %232: f64, %233: f64, %234: f64, %235: f64, %236: tensor<?xf32>, %237: f64, %238: f64, %239: tensor<?xf32>, %240: f64):
      %241 = arith.truncf %238 : f64 to f32
      %242 = wf.map %230 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%243: f32):
        %244 = arith.mulf %241, %243 : f32
        wf.yield %244 : f32
      }
      %245 = wf.spmv %A, %223 : !wf.matrix<csr, f32, i32>, tensor<?xf32>
      %246 = wf.map %223 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%247: f32):
        %248 = arith.mulf %21, %247 : f32
        wf.yield %248 : f32
      }
      %249 = wf.map %245, %246 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%250: f32, %251: f32):
        %252 = arith.subf %250, %251 : f32
        wf.yield %252 : f32
      }
      %253 = wf.map %249, %242 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%254: f32, %255: f32):
        %256 = arith.subf %254, %255 : f32
        wf.yield %256 : f32
      }
      %257 = wf.map %223, %253 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf64> {
      ^bb0(%258: f32, %259: f32):
        %260 = arith.extf %258 : f32 to f64
        %261 = arith.extf %259 : f32 to f64
        %262 = arith.mulf %260, %261 : f64
        wf.yield %262 : f64
      }
      %263 = wf.reduce add %257 : tensor<?xf64>
      %264 = wf.map %253 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%265: f32):
        %266 = math.absf %265 : f32
        wf.yield %266 : f32
      }
      %267 = wf.reduce max %264 : tensor<?xf32>
      %268 = arith.maximumf %71, %267 : f32
      %269 = arith.extf %268 : f32 to f64
      %270 = arith.maximumf %269, %25 : f64
      %271 = arith.bitcast %270 : f64 to i64
      %272 = arith.andi %271, %28 : i64
      %273 = arith.bitcast %272 : i64 to f64
      %274 = arith.divf %32, %273 : f64
      %275 = arith.negf %263 : f64
      %276 = arith.truncf %275 : f64 to f32
      %277 = wf.map %224 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%278: f32):
        %279 = arith.mulf %276, %278 : f32
        wf.yield %279 : f32
      }
      %280 = wf.map %277, %253 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%281: f32, %282: f32):
        %283 = arith.addf %281, %282 : f32
        wf.yield %283 : f32
      }
      %284 = arith.truncf %274 : f64 to f32
      %285 = wf.map %280 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%286: f32):
        %287 = arith.mulf %284, %286 : f32
        wf.yield %287 : f32
      }
      %288 = wf.map %285 : tensor<?xf32> -> tensor<?xf64> {
      ^bb0(%289: f32):
        %290 = arith.extf %289 : f32 to f64
        %291 = arith.mulf %290, %290 : f64
        wf.yield %291 : f64
      }
      %292 = wf.reduce add %288 : tensor<?xf64>
      %293 = math.sqrt %292 : f64
      %294 = arith.cmpf ogt, %293, %53 : f64
      %295 = arith.divf %32, %293 : f64
      %296 = arith.select %294, %295, %53 : f64
      %297 = arith.divf %293, %274 : f64
      %298 = arith.truncf %296 : f64 to f32
      %299 = wf.map %285 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%300: f32):
        %301 = arith.mulf %298, %300 : f32
        wf.yield %301 : f32
      }
      %302 = wf.map %285 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%303: f32):
        %304 = arith.mulf %298, %303 : f32
        wf.yield %304 : f32
      }
      %305 = arith.mulf %237, %240 : f64
      %306 = arith.mulf %305, %238 : f64
      %307 = arith.mulf %226, %263 : f64
      %308 = arith.addf %306, %307 : f64
      %309 = arith.divf %308, %234 : f64
      %310 = arith.mulf %237, %263 : f64
      %311 = arith.mulf %226, %240 : f64
      %312 = arith.mulf %311, %238 : f64
      %313 = arith.subf %310, %312 : f64
      %314 = arith.negf %235 : f64
      %315 = arith.negf %309 : f64
      %316 = arith.truncf %315 : f64 to f32
      %317 = wf.map %228 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%318: f32):
        %319 = arith.mulf %316, %318 : f32
        wf.yield %319 : f32
      }
      %320 = wf.map %317, %223 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%321: f32, %322: f32):
        %323 = arith.addf %321, %322 : f32
        wf.yield %323 : f32
      }
      %324 = arith.truncf %314 : f64 to f32
      %325 = wf.map %239 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%326: f32):
        %327 = arith.mulf %324, %326 : f32
        wf.yield %327 : f32
      }
      %328 = wf.map %325, %320 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%329: f32, %330: f32):
        %331 = arith.addf %329, %330 : f32
        wf.yield %331 : f32
      }
      %332 = arith.mulf %309, %231 : f64
      %333 = arith.mulf %235, %232 : f64
      %334 = arith.addf %332, %333 : f64
      %335 = arith.mulf %309, %232 : f64
      %336 = arith.mulf %235, %233 : f64
      %337 = arith.addf %335, %336 : f64
      %338 = arith.mulf %309, %334 : f64
      %339 = arith.mulf %235, %337 : f64
      %340 = arith.addf %338, %339 : f64
      %341 = math.absf %340 : f64
      %342 = arith.addf %32, %341 : f64
      %343 = arith.negf %334 : f64
      %344 = arith.mulf %226, %297 : f64
      %345 = arith.divf %344, %234 : f64
      %346 = math.absf %313 : f64
      %347 = math.absf %297 : f64
      %348 = arith.maximumf %346, %347 : f64
      %349 = arith.minimumf %346, %347 : f64
      %350 = arith.cmpf oeq, %348, %53 : f64
      %351 = arith.divf %349, %348 : f64
      %352 = arith.mulf %351, %351 : f64
      %353 = arith.addf %32, %352 : f64
      %354 = math.sqrt %353 : f64
      %355 = arith.mulf %348, %354 : f64
      %356 = arith.select %350, %53, %355 : f64
      %357 = math.isinf %313 : f64
      %358 = math.isinf %297 : f64
      %359 = arith.ori %357, %358 : i1
      %360 = arith.select %359, %65, %356 : f64
      %361 = arith.divf %313, %360 : f64
      %362 = arith.divf %297, %360 : f64
      %363 = math.absf %263 : f64
      %364 = arith.maximumf %363, %347 : f64
      %365 = arith.minimumf %363, %347 : f64
      %366 = arith.cmpf oeq, %364, %53 : f64
      %367 = arith.divf %365, %364 : f64
      %368 = arith.mulf %367, %367 : f64
      %369 = arith.addf %32, %368 : f64
      %370 = math.sqrt %369 : f64
      %371 = arith.mulf %364, %370 : f64
      %372 = arith.select %366, %53, %371 : f64
      %373 = math.isinf %263 : f64
      %374 = arith.ori %373, %358 : i1
      %375 = arith.select %374, %65, %372 : f64
      %376 = arith.maxnumf %225, %375 : f64
      %377 = math.absf %361 : f64
      %378 = math.sqrt %342 : f64
      %379 = arith.mulf %377, %378 : f64
      %380 = arith.divf %379, %360 : f64
      %381 = arith.mulf %361, %361 : f64
      %382 = arith.mulf %376, %380 : f64
      %383 = arith.divf %381, %69 : f64
      %384 = arith.addf %72, %383 : f64
      %385 = arith.cmpf olt, %382, %384 : f64
      %386 = arith.mulf %361, %227 : f64
      %387 = arith.divf %386, %360 : f64
      %388 = arith.truncf %387 : f64 to f32
      %389 = wf.map %328 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%390: f32):
        %391 = arith.mulf %388, %390 : f32
        wf.yield %391 : f32
      }
      %392 = wf.map %389, %236 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%393: f32, %394: f32):
        %395 = arith.addf %393, %394 : f32
        wf.yield %395 : f32
      }
      %396 = wf.map %392, %236 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%397: f32, %398: f32):
        %399 = arith.select %385, %397, %398 : f32
        wf.yield %399 : f32
      }
      %400 = math.absf %227 : f64
      %401 = arith.mulf %400, %380 : f64
      %402 = arith.maximumf %229, %401 : f64
      %403 = arith.select %385, %402, %229 : f64
      %404 = arith.negf %362 : f64
      %405 = arith.mulf %404, %227 : f64
      %406 = arith.select %385, %405, %227 : f64
      %407 = math.absf %406 : f64
      %408 = arith.mulf %180, %407 : f64
      %409 = arith.extui %385 : i1 to i64
      %410 = arith.subi %221, %409 : i64
      %411 = arith.cmpf olt, %408, %222 : f64
      %412 = arith.select %411, %408, %222 : f64
      %413 = arith.mulf %65, %412 : f64
      %414 = arith.cmpf ole, %408, %413 : f64
      %415 = arith.andi %385, %414 : i1
      %416 = arith.cmpf ogt, %408, %176 : f64
      %417 = arith.andi %415, %416 : i1
      %418 = arith.cmpi sgt, %410, %20 : i64
      %419 = arith.andi %417, %418 : i1
      scf.yield %419, %410, %412, %302, %299, %376, %362, %406, %328, %403, %224, %342, %343, %231, %360, %345, %396, %361, %297, %228, %237 : i1, i64, f64, tensor<?xf32>, tensor<?xf32>, f64, f64, f64, tensor<?xf32>, f64, tensor<?xf32>, f64, f64, f64, f64, f64, tensor<?xf32>, f64, f64, tensor<?xf32>, f64
    }
    %420 = arith.divf %206, %188 : f64
    %421 = arith.mulf %420, %420 : f64
    %422 = arith.subf %32, %421 : f64
    %423 = arith.mulf %204, %208 : f64
    %424 = arith.divf %423, %188 : f64
    %425 = arith.divf %424, %67 : f64
    %426 = arith.divf %422, %69 : f64
    %427 = arith.addf %72, %426 : f64
    %428 = arith.cmpf olt, %425, %427 : f64
    %429 = arith.xori %428, %0 : i1
    %430 = wf.map %215 : tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%431: f32):
      %432 = arith.extf %431 : f32 to f64
      wf.yield %432 : f64
    }
    %433 = arith.divf %32, %140 : f64
    %434 = wf.map %430 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%435: f64):
      %436 = arith.mulf %435, %433 : f64
      wf.yield %436 : f64
    }
    %437 = wf.map %434 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%438: f64):
      %439 = arith.mulf %438, %73 : f64
      wf.yield %439 : f64
    }
    %440 = wf.map %87 : tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%441: f32):
      %442 = arith.extf %441 : f32 to f64
      wf.yield %442 : f64
    }
    %443 = wf.map %440, %437 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%444: f64, %445: f64):
      %446 = arith.addf %444, %445 : f64
      wf.yield %446 : f64
    }
    %447 = wf.map %443 : tensor<?xf64> -> tensor<?xf32> {
    ^bb0(%448: f64):
      %449 = arith.truncf %448 : f64 to f32
      wf.yield %449 : f32
    }
    %450 = wf.map %447 : tensor<?xf32> -> tensor<?xi1> {
    ^bb0(%451: f32):
      %452 = math.isfinite %451 : f32
      wf.yield %452 : i1
    }
    %453 = wf.map %450, %447, %87 : tensor<?xi1>, tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%454: i1, %455: f32, %456: f32):
      %457 = arith.select %454, %455, %456 : f32
      wf.yield %457 : f32
    }
    %458 = wf.map %87, %453 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%459: f32, %460: f32):
      %461 = arith.select %429, %459, %460 : f32
      wf.yield %461 : f32
    }
    %462 = arith.divf %132, %75 : f64
    %463 = arith.cmpf olt, %201, %462 : f64
    %464 = arith.andi %429, %463 : i1
    %465 = arith.mulf %67, %201 : f64
    %466 = arith.select %464, %465, %53 : f64
    %467 = arith.subi %178, %200 : i64
    %468 = arith.addi %88, %31 : i64
    %469 = arith.addi %89, %467 : i64
    scf.yield %172, %458, %468, %469, %466, %154, %158, %159, %160, %165 : i1, tensor<?xf32>, i64, i64, f64, tensor<?xf32>, f64, f64, f64, i64
  }
  %470 = arith.truncf %82 : f64 to f32
  return %81, %79, %470 : tensor<?xf32>, i64, f32
}
