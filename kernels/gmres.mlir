// Generated from python/warpfold/linalg. To bring it up to date:
//
//     python scripts/export_solvers.py gmres > kernels/gmres.mlir
//
// Krylov solvers for A x = b. Each returns x, which may be the buffer of x0, the
// iterations that it took, and |b - A x| / |b|, computed anew from that x.
// Entries without csr in their names take the matrices that these two lines say.

!matrix32 = !wf.matrix<packed, f32, i32>
!matrix64 = !wf.matrix<packed, f64, i32>

func.func @gmres_f64(%A: !matrix64, %b: tensor<?xf64>, %x0: tensor<?xf64>, %rtol: f64, %max_cycles: i64, %restart: i64) -> (tensor<?xf64> {wf.may_alias = [2]}, i64, f64) {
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
  %16 = arith.constant 1 : i64
  %17 = arith.cmpi slt, %restart, %16 : i64
  %18 = arith.xori %17, %0 : i1
  cf.assert %18, "restart must be at least 1"
  %19 = arith.maxsi %6, %16 : i64
  %20 = arith.minsi %restart, %19 : i64
  %21 = arith.constant 9223372036854775807 : i64
  %22 = arith.constant 0 : i64
  %23 = arith.cmpi eq, %20, %22 : i64
  %24 = arith.constant -1 : i64
  %25 = arith.cmpi eq, %20, %24 : i64
  %26 = arith.ori %23, %25 : i1
  %27 = arith.select %26, %16, %20 : i64
  %28 = arith.floordivsi %21, %27 : i64
  %29 = arith.constant -9223372036854775807 : i64
  %30 = arith.select %25, %29, %28 : i64
  %31 = arith.select %23, %22, %30 : i64
  %32 = arith.minsi %max_cycles, %31 : i64
  %33 = arith.muli %20, %32 : i64
  %34 = arith.index_cast %20 : i64 to index
  %35 = arith.constant -1 : index
  %36 = arith.cmpi slt, %35, %34 : index
  cf.assert %36, "negative dimensions are not allowed"
  %37 = arith.constant 0.0 : f64
  %38 = tensor.splat %37[%34, %4] : tensor<?x?xf64>
  %39 = wf.map %b : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%40: f64):
    %41 = math.absf %40 : f64
    wf.yield %41 : f64
  }
  %42 = wf.reduce max %39 : tensor<?xf64>
  %43 = arith.maximumf %37, %42 : f64
  %44 = math.sqrt %43 : f64
  %45 = arith.constant 2.2250738585072014e-308 : f64
  %46 = arith.maximumf %44, %45 : f64
  %47 = arith.bitcast %46 : f64 to i64
  %48 = arith.constant 9218868437227405312 : i64
  %49 = arith.andi %47, %48 : i64
  %50 = arith.bitcast %49 : i64 to f64
  %51 = arith.constant 1.0 : f64
  %52 = arith.divf %51, %50 : f64
  %53 = arith.maximumf %43, %45 : f64
  %54 = arith.bitcast %53 : f64 to i64
  %55 = arith.andi %54, %48 : i64
  %56 = arith.bitcast %55 : i64 to f64
  %57 = arith.divf %51, %56 : f64
  %58 = wf.map %b : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%59: f64):
    %60 = arith.mulf %57, %59 : f64
    wf.yield %60 : f64
  }
  %61 = wf.map %58 : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%62: f64):
    %63 = arith.mulf %62, %62 : f64
    wf.yield %63 : f64
  }
  %64 = wf.reduce add %61 : tensor<?xf64>
  %65 = math.sqrt %64 : f64
  %66 = arith.divf %52, %57 : f64
  %67 = arith.mulf %65, %66 : f64
  %68 = arith.maximumf %67, %45 : f64
  %69 = arith.cmpf oeq, %43, %37 : f64
  %70 = wf.map %x0 : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%71: f64):
    %72 = arith.select %69, %37, %71 : f64
    wf.yield %72 : f64
  }
  %73 = arith.mulf %52, %37 : f64
  %74 = arith.divf %73, %68 : f64
  %75 = arith.maximumf %rtol, %74 : f64
  %76 = arith.cmpi eq, %2, %5 : index
  cf.assert %76, "shapes (?, ?) and (?,) are not aligned"
  %77 = arith.cmpi eq, %1, %4 : index
  cf.assert %77, "operands could not be broadcast together with shapes (?,) (?,)"
  %78 = arith.constant 0x7FF0000000000000 : f64
  %79 = arith.constant 4 : i64
  %80 = arith.constant 2 : i64
  %81 = arith.constant 2.0 : f64
  %82 = arith.divf %75, %81 : f64
  %83 = arith.constant 1.7763568394002505e-15 : f64
  %84 = arith.constant false
  %85 = arith.constant 1 : index
  %86 = arith.addi %34, %85 : index
  %87 = arith.cmpi slt, %35, %86 : index
  cf.assert %87, "negative dimensions are not allowed"
  %88 = arith.cmpi slt, %3, %34 : index
  cf.assert %88, "index 0 is out of bounds for axis 0"
  %89 = arith.cmpi eq, %2, %4 : index
  cf.assert %89, "shapes (?, ?) and (?,) are not aligned"
  %90 = arith.minsi %85, %34 : index
  %91 = arith.maxsi %90, %3 : index
  %92 = arith.constant 1.4901161193847656e-08 : f64
  %93 = arith.minsi %85, %86 : index
  %94 = arith.maxsi %93, %3 : index
  %95 = arith.cmpi eq, %91, %94 : index
  cf.assert %95, "shapes (?, ?) and (?,) are not aligned"
  %96 = arith.cmpi slt, %3, %86 : index
  cf.assert %96, "index 0 is out of bounds for axis 0"
  %97 = arith.constant 8.881784197001252e-16 : f64
  %98 = arith.constant 4.0 : f64
  %99 = arith.constant 2.220446049250313e-16 : f64
  %100 = arith.constant 0.99 : f64
  %101 = arith.divf %51, %52 : f64
  %102 = arith.cmpi eq, %4, %5 : index
  cf.assert %102, "operands could not be broadcast together with shapes (?,) (?,)"
  %103, %104, %105, %106, %107, %108, %109, %110, %111, %112, %113 = scf.while (%114 = %0, %115 = %70, %116 = %22, %117 = %22, %118 = %37, %119 = %70, %120 = %78, %121 = %78, %122 = %78, %123 = %22, %124 = %38) : (i1, tensor<?xf64>, i64, i64, f64, tensor<?xf64>, f64, f64, f64, i64, tensor<?x?xf64>) -> (i1, tensor<?xf64>, i64, i64, f64, tensor<?xf64>, f64, f64, f64, i64, tensor<?x?xf64>) {
    scf.condition(%114) %114, %115, %116, %117, %118, %119, %120, %121, %122, %123, %124 : i1, tensor<?xf64>, i64, i64, f64, tensor<?xf64>, f64, f64, f64, i64, tensor<?x?xf64>
  } do {
  ^bb0(%114: i1, %115: tensor<?xf64>, %116: i64, %117: i64, %118: f64, %119: tensor<?xf64>, %120: f64, %121: f64, %122: f64, %123: i64, %124: tensor<?x?xf64>):
    %125 = wf.map %b : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%126: f64):
      %127 = arith.mulf %52, %126 : f64
      wf.yield %127 : f64
    }
    %128 = wf.map %115 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%129: f64):
      %130 = arith.mulf %52, %129 : f64
      wf.yield %130 : f64
    }
    %131 = wf.spmv %A, %128 : !matrix64, tensor<?xf64>
    %132 = wf.map %125, %131 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%133: f64, %134: f64):
      %135 = arith.subf %133, %134 : f64
      wf.yield %135 : f64
    }
    %136 = wf.map %132 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%137: f64):
      %138 = math.absf %137 : f64
      wf.yield %138 : f64
    }
    %139 = wf.nrm2 %136 : tensor<?xf64>
    %140 = wf.map %132 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%141: f64):
      %142 = math.absf %141 : f64
      wf.yield %142 : f64
    }
    %143 = wf.nrm2 %140 : tensor<?xf64>
    %144 = arith.divf %139, %68 : f64
    %145 = math.sqrt %139 : f64
    %146 = math.sqrt %143 : f64
    %147 = arith.mulf %145, %146 : f64
    %148 = arith.maximumf %147, %45 : f64
    %149 = arith.bitcast %148 : f64 to i64
    %150 = arith.andi %149, %48 : i64
    %151 = arith.bitcast %150 : i64 to f64
    %152 = arith.divf %51, %151 : f64
    %153 = wf.map %132 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%154: f64):
      %155 = arith.mulf %152, %154 : f64
      wf.yield %155 : f64
    }
    %156 = wf.map %132 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%157: f64):
      %158 = arith.mulf %152, %157 : f64
      wf.yield %158 : f64
    }
    %159 = arith.cmpi eq, %116, %22 : i64
    %160 = arith.maximumf %122, %75 : f64
    %161 = arith.cmpf ole, %144, %160 : f64
    %162 = arith.cmpf olt, %144, %121 : f64
    %163 = arith.andi %162, %161 : i1
    %164 = arith.ori %159, %163 : i1
    %165 = wf.map %115, %119 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%166: f64, %167: f64):
      %168 = arith.select %164, %166, %167 : f64
      wf.yield %168 : f64
    }
    %169 = arith.select %164, %144, %120 : f64
    %170 = arith.select %164, %144, %121 : f64
    %171 = arith.select %159, %144, %122 : f64
    %172 = arith.divf %121, %81 : f64
    %173 = arith.cmpf olt, %144, %172 : f64
    %174 = arith.andi %164, %173 : i1
    %175 = arith.addi %123, %16 : i64
    %176 = arith.select %174, %22, %175 : i64
    %177 = math.isfinite %144 : f64
    %178 = arith.cmpi slt, %176, %79 : i64
    %179 = arith.andi %177, %178 : i1
    %180 = arith.cmpf ogt, %170, %75 : f64
    %181 = arith.andi %180, %179 : i1
    %182 = arith.cmpi slt, %117, %33 : i64
    %183 = arith.andi %181, %182 : i1
    %184 = arith.select %159, %75, %82 : f64
    %185 = arith.mulf %83, %144 : f64
    %186 = arith.maximumf %118, %185 : f64
    %187 = arith.maximumf %184, %186 : f64
    %188 = arith.subi %33, %117 : i64
    %189 = arith.select %183, %188, %22 : i64
    %190 = arith.mulf %152, %68 : f64
    %191 = arith.divf %51, %190 : f64
    %192 = tensor.splat %37[%4] : tensor<?xf64>
    %193 = wf.map %156 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%194: f64):
      %195 = math.absf %194 : f64
      wf.yield %195 : f64
    }
    %196 = wf.nrm2 %193 : tensor<?xf64>
    %197 = arith.minsi %20, %189 : i64
    %198 = arith.cmpi sgt, %197, %22 : i64
    %199 = arith.cmpf ogt, %144, %187 : f64
    %200 = arith.andi %198, %199 : i1
    %201, %202, %203, %204, %205, %206, %207, %208, %209, %210, %211 = scf.while (%212 = %200, %213 = %197, %214 = %144, %215 = %196, %216 = %156, %217 = %37, %218 = %189, %219 = %153, %220 = %192, %221 = %187, %222 = %124) : (i1, i64, f64, f64, tensor<?xf64>, f64, i64, tensor<?xf64>, tensor<?xf64>, f64, tensor<?x?xf64>) -> (i1, i64, f64, f64, tensor<?xf64>, f64, i64, tensor<?xf64>, tensor<?xf64>, f64, tensor<?x?xf64>) {
      scf.condition(%212) %212, %213, %214, %215, %216, %217, %218, %219, %220, %221, %222 : i1, i64, f64, f64, tensor<?xf64>, f64, i64, tensor<?xf64>, tensor<?xf64>, f64, tensor<?x?xf64>
    } do {
    ^bb0(%212: i1, %213: i64, %214: f64, %215: f64, %216: tensor<?xf64>, %217: f64, %218: i64, %219: tensor<?xf64>, %220: tensor<?xf64>, %221: f64, %222: tensor<?x?xf64>):
      %223 = arith.divf %221, %214 : f64
      %224 = tensor.generate %86 {
      ^bb0(%225: index):
        %226 = arith.index_cast %225 : index to i64
        tensor.yield %226 : i64
      } : tensor<?xi64>
      %227 = tensor.generate %86 {
      ^bb0(%228: index):
        %229 = arith.index_cast %228 : index to i64
        tensor.yield %229 : i64
      } : tensor<?xi64>
      %230 = tensor.empty(%86, %86) : tensor<?x?xi64>
      %231 = linalg.broadcast ins(%227 : tensor<?xi64>) outs(%230 : tensor<?x?xi64>) dimensions = [0]
      %232 = linalg.broadcast ins(%224 : tensor<?xi64>) outs(%230 : tensor<?x?xi64>) dimensions = [1]
      %233 = wf.map %231, %232 : tensor<?x?xi64>, tensor<?x?xi64> -> tensor<?x?xi64> {
      ^bb0(%234: i64, %235: i64):
        %236 = arith.subi %234, %235 : i64
        wf.yield %236 : i64
      }
      %237 = wf.map %233 : tensor<?x?xi64> -> tensor<?x?xi1> {
      ^bb0(%238: i64):
        %239 = arith.cmpi eq, %238, %22 : i64
        wf.yield %239 : i1
      }
      %240 = wf.map %237 : tensor<?x?xi1> -> tensor<?x?xf64> {
      ^bb0(%241: i1):
        %242 = arith.uitofp %241 : i1 to f64
        wf.yield %242 : f64
      }
      %243 = tensor.splat %37[%86, %86] : tensor<?x?xf64>
      %244, %245, %246, %247, %248, %249, %250 = scf.while (%251 = %0, %252 = %216, %253 = %22, %254 = %215, %255 = %243, %256 = %240, %257 = %222) : (i1, tensor<?xf64>, i64, f64, tensor<?x?xf64>, tensor<?x?xf64>, tensor<?x?xf64>) -> (i1, tensor<?xf64>, i64, f64, tensor<?x?xf64>, tensor<?x?xf64>, tensor<?x?xf64>) {
        scf.condition(%251) %251, %252, %253, %254, %255, %256, %257 : i1, tensor<?xf64>, i64, f64, tensor<?x?xf64>, tensor<?x?xf64>, tensor<?x?xf64>
      } do {
      ^bb0(%251: i1, %252: tensor<?xf64>, %253: i64, %254: f64, %255: tensor<?x?xf64>, %256: tensor<?x?xf64>, %257: tensor<?x?xf64>):
        %258 = arith.divf %51, %254 : f64
        %259 = wf.map %252 : tensor<?xf64> -> tensor<?xf64> {
        ^bb0(%260: f64):
          %261 = arith.mulf %258, %260 : f64
          wf.yield %261 : f64
        }
        %262 = arith.index_cast %253 : i64 to index
        %263 = arith.cmpi slt, %262, %3 : index
        %264 = arith.addi %262, %34 : index
        %265 = arith.cmpi slt, %35, %264 : index
        %266 = arith.andi %263, %265 : i1
        %267 = arith.select %266, %264, %262 : index
        %268 = tensor.insert_slice %259 into %257[%267, 0] [1, %4] [1, 1] : tensor<?xf64> into tensor<?x?xf64>
        %269 = wf.spmv %A, %259 : !matrix64, tensor<?xf64>
        %270 = arith.addi %253, %16 : i64
        %271 = arith.index_cast %270 : i64 to index
        %272 = arith.addi %271, %34 : index
        %273 = arith.cmpi slt, %271, %3 : index
        %274 = arith.minsi %271, %34 : index
        %275 = arith.select %273, %272, %274 : index
        %276 = arith.maxsi %275, %3 : index
        %277 = arith.minsi %276, %34 : index
        %278 = tensor.extract_slice %268[0, 0] [%277, %4] [1, 1] : tensor<?x?xf64> to tensor<?x?xf64>
        %279 = tensor.empty(%277, %4) : tensor<?x?xf64>
        %280 = linalg.broadcast ins(%269 : tensor<?xf64>) outs(%279 : tensor<?x?xf64>) dimensions = [0]
        %281 = wf.map %278, %280 : tensor<?x?xf64>, tensor<?x?xf64> -> tensor<?x?xf64> {
        ^bb0(%282: f64, %283: f64):
          %284 = arith.mulf %282, %283 : f64
          wf.yield %284 : f64
        }
        %285 = wf.reduce add %281 axes [1] : tensor<?x?xf64>
        %286 = linalg.broadcast ins(%285 : tensor<?xf64>) outs(%279 : tensor<?x?xf64>) dimensions = [1]
        %287 = wf.map %286, %278 : tensor<?x?xf64>, tensor<?x?xf64> -> tensor<?x?xf64> {
        ^bb0(%288: f64, %289: f64):
          %290 = arith.mulf %288, %289 : f64
          wf.yield %290 : f64
        }
        %291 = wf.reduce add %287 axes [0] : tensor<?x?xf64>
        %292 = wf.map %269, %291 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
        ^bb0(%293: f64, %294: f64):
          %295 = arith.subf %293, %294 : f64
          wf.yield %295 : f64
        }
        %296 = wf.map %292 : tensor<?xf64> -> tensor<?xf64> {
        ^bb0(%297: f64):
          %298 = math.absf %297 : f64
          wf.yield %298 : f64
        }
        %299 = wf.nrm2 %296 : tensor<?xf64>
        %300 = wf.reduce add %278 axes [0] : tensor<?x?xf64>
        %301 = wf.map %300, %292 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
        ^bb0(%302: f64, %303: f64):
          %304 = arith.mulf %302, %303 : f64
          wf.yield %304 : f64
        }
        %305 = wf.reduce add %301 : tensor<?xf64>
        %306 = math.absf %305 : f64
        %307 = arith.mulf %92, %299 : f64
        %308 = arith.cmpf ogt, %306, %307 : f64
        %309, %310, %311 = scf.if %308 -> (tensor<?xf64>, tensor<?xf64>, f64) {
          %312 = linalg.broadcast ins(%292 : tensor<?xf64>) outs(%279 : tensor<?x?xf64>) dimensions = [0]
          %313 = wf.map %278, %312 : tensor<?x?xf64>, tensor<?x?xf64> -> tensor<?x?xf64> {
          ^bb0(%314: f64, %315: f64):
            %316 = arith.mulf %314, %315 : f64
            wf.yield %316 : f64
          }
          %317 = wf.reduce add %313 axes [1] : tensor<?x?xf64>
          %318 = wf.map %285, %317 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%319: f64, %320: f64):
            %321 = arith.addf %319, %320 : f64
            wf.yield %321 : f64
          }
          %322 = linalg.broadcast ins(%317 : tensor<?xf64>) outs(%279 : tensor<?x?xf64>) dimensions = [1]
          %323 = wf.map %322, %278 : tensor<?x?xf64>, tensor<?x?xf64> -> tensor<?x?xf64> {
          ^bb0(%324: f64, %325: f64):
            %326 = arith.mulf %324, %325 : f64
            wf.yield %326 : f64
          }
          %327 = wf.reduce add %323 axes [0] : tensor<?x?xf64>
          %328 = wf.map %292, %327 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%329: f64, %330: f64):
            %331 = arith.subf %329, %330 : f64
            wf.yield %331 : f64
          }
          %332 = wf.map %328 : tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%333: f64):
            %334 = math.absf %333 : f64
            wf.yield %334 : f64
          }
          %335 = wf.nrm2 %332 : tensor<?xf64>
          %336 = tensor.empty(%34) : tensor<?xf64>
          %337 = tensor.insert_slice %318 into %336[0] [%277] [1] : tensor<?xf64> into tensor<?xf64>
          scf.yield %328, %337, %335 : tensor<?xf64>, tensor<?xf64>, f64
        } else {
          %338 = tensor.empty(%34) : tensor<?xf64>
          %339 = tensor.insert_slice %285 into %338[0] [%277] [1] : tensor<?xf64> into tensor<?xf64>
          scf.yield %292, %339, %299 : tensor<?xf64>, tensor<?xf64>, f64
        }
        %340 = tensor.extract_slice %310[0] [%277] [1] : tensor<?xf64> to tensor<?xf64>
        %341 = arith.addi %272, %85 : index
        %342 = arith.minsi %271, %86 : index
        %343 = arith.select %273, %341, %342 : index
        %344 = arith.maxsi %343, %3 : index
        %345 = arith.minsi %344, %86 : index
        %346 = arith.cmpi eq, %277, %345 : index
        cf.assert %346, "shapes (?, ?) and (?,) are not aligned"
        %347 = tensor.extract_slice %256[0, 0] [%86, %345] [1, 1] : tensor<?x?xf64> to tensor<?x?xf64>
        %348 = arith.minsi %345, %277 : index
        %349 = arith.cmpi eq, %345, %348 : index
        cf.assert %349, "could not broadcast one into the other with shapes (?, ?) (?, ?)"
        %350 = tensor.extract_slice %347[0, 0] [%86, %348] [1, 1] : tensor<?x?xf64> to tensor<?x?xf64>
        %351 = arith.cmpi eq, %277, %348 : index
        cf.assert %351, "could not broadcast one into the other with shapes (1, ?) (?, ?)"
        %352 = tensor.extract_slice %340[0] [%348] [1] : tensor<?xf64> to tensor<?xf64>
        %353 = tensor.empty(%86, %348) : tensor<?x?xf64>
        %354 = linalg.broadcast ins(%352 : tensor<?xf64>) outs(%353 : tensor<?x?xf64>) dimensions = [0]
        %355 = wf.map %350, %354 : tensor<?x?xf64>, tensor<?x?xf64> -> tensor<?x?xf64> {
        ^bb0(%356: f64, %357: f64):
          %358 = arith.mulf %356, %357 : f64
          wf.yield %358 : f64
        }
        %359 = wf.reduce add %355 axes [1] : tensor<?x?xf64>
        %360 = arith.addi %264, %85 : index
        %361 = arith.cmpi slt, %35, %360 : index
        %362 = arith.andi %263, %361 : i1
        %363 = arith.select %362, %360, %262 : index
        %364 = tensor.extract %359[%363] : tensor<?xf64>
        %365 = math.absf %364 : f64
        %366 = math.absf %365 : f64
        %367 = math.absf %311 : f64
        %368 = arith.maximumf %366, %367 : f64
        %369 = arith.minimumf %366, %367 : f64
        %370 = arith.cmpf oeq, %368, %37 : f64
        %371 = arith.divf %369, %368 : f64
        %372 = arith.mulf %371, %371 : f64
        %373 = arith.addf %51, %372 : f64
        %374 = math.sqrt %373 : f64
        %375 = arith.mulf %368, %374 : f64
        %376 = arith.select %370, %37, %375 : f64
        %377 = math.isinf %365 : f64
        %378 = math.isinf %311 : f64
        %379 = arith.ori %377, %378 : i1
        %380 = arith.select %379, %78, %376 : f64
        %381 = arith.divf %364, %380 : f64
        %382 = arith.divf %311, %380 : f64
        %383 = tensor.splat %380 : tensor<1xf64>
        %384 = tensor.insert_slice %383 into %359[%363] [1] [1] : tensor<1xf64> into tensor<?xf64>
        %385 = wf.map %384 : tensor<?xf64> -> tensor<?xf64> {
        ^bb0(%386: f64):
          %387 = math.absf %386 : f64
          wf.yield %387 : f64
        }
        %388 = wf.reduce max %385 : tensor<?xf64>
        %389 = arith.mulf %97, %388 : f64
        %390 = arith.cmpf ogt, %380, %389 : f64
        %391 = arith.cmpi slt, %35, %341 : index
        %392 = arith.andi %273, %391 : i1
        %393 = arith.select %392, %341, %271 : index
        %394 = arith.select %390, %270, %253 : i64
        %395, %396 = scf.if %390 -> (tensor<?x?xf64>, tensor<?x?xf64>) {
          %397 = tensor.insert_slice %384 into %255[0, %363] [%86, 1] [1, 1] : tensor<?xf64> into tensor<?x?xf64>
          %398 = tensor.extract_slice %256[%363, 0] [1, %86] [1, 1] : tensor<?x?xf64> to tensor<?xf64>
          %399 = wf.map %398 : tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%400: f64):
            %401 = arith.mulf %381, %400 : f64
            wf.yield %401 : f64
          }
          %402 = tensor.extract_slice %256[%393, 0] [1, %86] [1, 1] : tensor<?x?xf64> to tensor<?xf64>
          %403 = wf.map %402 : tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%404: f64):
            %405 = arith.mulf %382, %404 : f64
            wf.yield %405 : f64
          }
          %406 = wf.map %399, %403 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%407: f64, %408: f64):
            %409 = arith.addf %407, %408 : f64
            wf.yield %409 : f64
          }
          %410 = wf.map %402 : tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%411: f64):
            %412 = arith.mulf %381, %411 : f64
            wf.yield %412 : f64
          }
          %413 = wf.map %398 : tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%414: f64):
            %415 = arith.mulf %382, %414 : f64
            wf.yield %415 : f64
          }
          %416 = wf.map %410, %413 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%417: f64, %418: f64):
            %419 = arith.subf %417, %418 : f64
            wf.yield %419 : f64
          }
          %420 = tensor.insert_slice %406 into %256[%363, 0] [1, %86] [1, 1] : tensor<?xf64> into tensor<?x?xf64>
          %421 = tensor.insert_slice %416 into %420[%393, 0] [1, %86] [1, 1] : tensor<?xf64> into tensor<?x?xf64>
          scf.yield %421, %397 : tensor<?x?xf64>, tensor<?x?xf64>
        } else {
          scf.yield %256, %255 : tensor<?x?xf64>, tensor<?x?xf64>
        }
        %422 = arith.index_cast %394 : i64 to index
        %423 = arith.cmpi slt, %422, %3 : index
        %424 = arith.addi %422, %34 : index
        %425 = arith.addi %424, %85 : index
        %426 = arith.cmpi slt, %35, %425 : index
        %427 = arith.andi %423, %426 : i1
        %428 = arith.select %427, %425, %422 : index
        %429 = tensor.extract %395[%428, %3] : tensor<?x?xf64>
        %430 = math.absf %429 : f64
        %431 = arith.cmpf ogt, %430, %223 : f64
        %432 = arith.andi %390, %431 : i1
        %433 = arith.cmpi slt, %394, %213 : i64
        %434 = arith.andi %432, %433 : i1
        scf.yield %434, %309, %394, %311, %396, %395, %268 : i1, tensor<?xf64>, i64, f64, tensor<?x?xf64>, tensor<?x?xf64>, tensor<?x?xf64>
      }
      %435 = tensor.splat %37[%86] : tensor<?xf64>
      %436 = arith.subi %246, %16 : i64
      %437 = arith.index_cast %436 : i64 to index
      %438 = arith.subi %35, %437 : index
      %439 = arith.index_cast %438 : index to i64
      %440 = arith.subi %22, %439 : i64
      %441 = arith.subi %22, %440 : i64
      %442 = arith.subi %22, %441 : i64
      %443 = arith.cmpi sgt, %442, %22 : i64
      %444, %445, %446 = scf.while (%447 = %443, %448 = %22, %449 = %435) : (i1, i64, tensor<?xf64>) -> (i1, i64, tensor<?xf64>) {
        scf.condition(%447) %447, %448, %449 : i1, i64, tensor<?xf64>
      } do {
      ^bb0(%447: i1, %448: i64, %449: tensor<?xf64>):
        %450 = arith.index_cast %448 : i64 to index
        %451 = arith.muli %450, %35 : index
        %452 = arith.addi %437, %451 : index
        %453 = arith.cmpi slt, %452, %3 : index
        %454 = arith.addi %452, %34 : index
        %455 = arith.addi %454, %85 : index
        %456 = arith.cmpi slt, %35, %455 : index
        %457 = arith.andi %453, %456 : i1
        %458 = arith.select %457, %455, %452 : index
        %459 = tensor.extract %249[%458, %3] : tensor<?x?xf64>
        %460 = arith.mulf %215, %459 : f64
        %461 = tensor.extract_slice %248[%458, 0] [1, %86] [1, 1] : tensor<?x?xf64> to tensor<?xf64>
        %462 = wf.map %461, %449 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
        ^bb0(%463: f64, %464: f64):
          %465 = arith.mulf %463, %464 : f64
          wf.yield %465 : f64
        }
        %466 = wf.reduce add %462 : tensor<?xf64>
        %467 = arith.subf %460, %466 : f64
        %468 = tensor.extract %248[%458, %458] : tensor<?x?xf64>
        %469 = arith.divf %467, %468 : f64
        %470 = tensor.splat %469 : tensor<1xf64>
        %471 = tensor.insert_slice %470 into %449[%458] [1] [1] : tensor<1xf64> into tensor<?xf64>
        %472 = arith.addi %448, %16 : i64
        %473 = arith.cmpi slt, %472, %442 : i64
        scf.yield %473, %472, %471 : i1, i64, tensor<?xf64>
      }
      %474 = arith.index_cast %246 : i64 to index
      %475 = arith.addi %474, %34 : index
      %476 = arith.addi %475, %85 : index
      %477 = arith.cmpi slt, %474, %3 : index
      %478 = arith.minsi %474, %86 : index
      %479 = arith.select %477, %476, %478 : index
      %480 = arith.maxsi %479, %3 : index
      %481 = arith.minsi %480, %86 : index
      %482 = tensor.extract_slice %446[0] [%481] [1] : tensor<?xf64> to tensor<?xf64>
      %483 = arith.minsi %474, %34 : index
      %484 = arith.select %477, %475, %483 : index
      %485 = arith.maxsi %484, %3 : index
      %486 = arith.minsi %485, %34 : index
      %487 = arith.cmpi eq, %481, %486 : index
      cf.assert %487, "shapes (?,) and (?, ?) are not aligned"
      %488 = tensor.extract_slice %250[0, 0] [%486, %4] [1, 1] : tensor<?x?xf64> to tensor<?x?xf64>
      %489 = arith.minsi %481, %486 : index
      %490 = arith.cmpi eq, %481, %489 : index
      cf.assert %490, "could not broadcast one into the other with shapes (?, 1) (?, ?)"
      %491 = tensor.extract_slice %482[0] [%489] [1] : tensor<?xf64> to tensor<?xf64>
      %492 = tensor.empty(%489, %4) : tensor<?x?xf64>
      %493 = linalg.broadcast ins(%491 : tensor<?xf64>) outs(%492 : tensor<?x?xf64>) dimensions = [1]
      %494 = arith.cmpi eq, %486, %489 : index
      cf.assert %494, "could not broadcast one into the other with shapes (?, ?) (?, ?)"
      %495 = tensor.extract_slice %488[0, 0] [%489, %4] [1, 1] : tensor<?x?xf64> to tensor<?x?xf64>
      %496 = wf.map %493, %495 : tensor<?x?xf64>, tensor<?x?xf64> -> tensor<?x?xf64> {
      ^bb0(%497: f64, %498: f64):
        %499 = arith.mulf %497, %498 : f64
        wf.yield %499 : f64
      }
      %500 = wf.reduce add %496 axes [0] : tensor<?x?xf64>
      %501 = wf.map %248 : tensor<?x?xf64> -> tensor<?x?xf64> {
      ^bb0(%502: f64):
        %503 = math.absf %502 : f64
        wf.yield %503 : f64
      }
      %504 = wf.reduce max %501 : tensor<?x?xf64>
      %505 = wf.spmv %A, %500 : !matrix64, tensor<?xf64>
      %506 = wf.map %219, %505 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%507: f64, %508: f64):
        %509 = arith.subf %507, %508 : f64
        wf.yield %509 : f64
      }
      %510 = arith.maximumf %217, %504 : f64
      %511 = wf.map %500 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%512: f64):
        %513 = math.absf %512 : f64
        wf.yield %513 : f64
      }
      %514 = wf.nrm2 %511 : tensor<?xf64>
      %515 = arith.mulf %510, %514 : f64
      %516 = arith.mulf %98, %215 : f64
      %517 = arith.addf %515, %516 : f64
      %518 = arith.mulf %99, %517 : f64
      %519 = wf.map %506 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%520: f64):
        %521 = math.absf %520 : f64
        wf.yield %521 : f64
      }
      %522 = wf.nrm2 %519 : tensor<?xf64>
      %523 = arith.mulf %100, %215 : f64
      %524 = arith.minimumf %518, %523 : f64
      %525 = arith.subf %215, %524 : f64
      %526 = arith.cmpf olt, %522, %525 : f64
      %527 = wf.map %220, %500 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%528: f64, %529: f64):
        %530 = arith.addf %528, %529 : f64
        wf.yield %530 : f64
      }
      %531 = wf.map %527, %220 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%532: f64, %533: f64):
        %534 = arith.select %526, %532, %533 : f64
        wf.yield %534 : f64
      }
      %535 = wf.map %506, %219 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%536: f64, %537: f64):
        %538 = arith.select %526, %536, %537 : f64
        wf.yield %538 : f64
      }
      %539 = wf.map %506, %216 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%540: f64, %541: f64):
        %542 = arith.select %526, %540, %541 : f64
        wf.yield %542 : f64
      }
      %543 = wf.map %535 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%544: f64):
        %545 = arith.mulf %544, %544 : f64
        wf.yield %545 : f64
      }
      %546 = wf.reduce add %543 : tensor<?xf64>
      %547 = math.sqrt %546 : f64
      %548 = arith.mulf %191, %547 : f64
      %549 = wf.map %539 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%550: f64):
        %551 = math.absf %550 : f64
        wf.yield %551 : f64
      }
      %552 = wf.nrm2 %549 : tensor<?xf64>
      %553 = arith.cmpi slt, %246, %213 : i64
      %554 = arith.divf %221, %98 : f64
      %555 = arith.select %553, %554, %221 : f64
      %556 = arith.subi %218, %246 : i64
      %557 = arith.floordivsi %246, %80 : i64
      %558 = arith.select %526, %20, %557 : i64
      %559 = arith.minsi %558, %556 : i64
      %560 = arith.cmpi sgt, %559, %22 : i64
      %561 = arith.cmpf ogt, %548, %187 : f64
      %562 = arith.andi %560, %561 : i1
      scf.yield %562, %559, %548, %552, %539, %510, %556, %535, %531, %555, %250 : i1, i64, f64, f64, tensor<?xf64>, f64, i64, tensor<?xf64>, tensor<?xf64>, f64, tensor<?x?xf64>
    }
    %563 = arith.divf %51, %152 : f64
    %564 = wf.map %209 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%565: f64):
      %566 = arith.mulf %565, %563 : f64
      wf.yield %566 : f64
    }
    %567 = wf.map %564 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%568: f64):
      %569 = arith.mulf %568, %101 : f64
      wf.yield %569 : f64
    }
    %570 = wf.map %115, %567 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%571: f64, %572: f64):
      %573 = arith.addf %571, %572 : f64
      wf.yield %573 : f64
    }
    %574 = wf.map %570 : tensor<?xf64> -> tensor<?xi1> {
    ^bb0(%575: f64):
      %576 = math.isfinite %575 : f64
      wf.yield %576 : i1
    }
    %577 = wf.map %574, %570, %115 : tensor<?xi1>, tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%578: i1, %579: f64, %580: f64):
      %581 = arith.select %578, %579, %580 : f64
      wf.yield %581 : f64
    }
    %582 = wf.map %115, %577 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%583: f64, %584: f64):
      wf.yield %584 : f64
    }
    %585 = arith.divf %144, %98 : f64
    %586 = arith.cmpf olt, %203, %585 : f64
    %587 = arith.andi %84, %586 : i1
    %588 = arith.mulf %81, %203 : f64
    %589 = arith.select %587, %588, %37 : f64
    %590 = arith.subi %189, %207 : i64
    %591 = arith.addi %116, %16 : i64
    %592 = arith.addi %117, %590 : i64
    scf.yield %183, %582, %591, %592, %589, %165, %169, %170, %171, %176, %211 : i1, tensor<?xf64>, i64, i64, f64, tensor<?xf64>, f64, f64, f64, i64, tensor<?x?xf64>
  }
  return %108, %106, %109 : tensor<?xf64>, i64, f64
}

func.func @gmres_f32(%A: !matrix32, %b: tensor<?xf32>, %x0: tensor<?xf32>, %rtol: f32, %max_cycles: i64, %restart: i64) -> (tensor<?xf32> {wf.may_alias = [2]}, i64, f32) {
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
  %16 = arith.constant 1 : i64
  %17 = arith.cmpi slt, %restart, %16 : i64
  %18 = arith.xori %17, %0 : i1
  cf.assert %18, "restart must be at least 1"
  %19 = arith.maxsi %6, %16 : i64
  %20 = arith.minsi %restart, %19 : i64
  %21 = arith.constant 9223372036854775807 : i64
  %22 = arith.constant 0 : i64
  %23 = arith.cmpi eq, %20, %22 : i64
  %24 = arith.constant -1 : i64
  %25 = arith.cmpi eq, %20, %24 : i64
  %26 = arith.ori %23, %25 : i1
  %27 = arith.select %26, %16, %20 : i64
  %28 = arith.floordivsi %21, %27 : i64
  %29 = arith.constant -9223372036854775807 : i64
  %30 = arith.select %25, %29, %28 : i64
  %31 = arith.select %23, %22, %30 : i64
  %32 = arith.minsi %max_cycles, %31 : i64
  %33 = arith.muli %20, %32 : i64
  %34 = arith.index_cast %20 : i64 to index
  %35 = arith.constant -1 : index
  %36 = arith.cmpi slt, %35, %34 : index
  cf.assert %36, "negative dimensions are not allowed"
  %37 = arith.constant 0.0 : f64
  %38 = arith.constant 0.0 : f32
  %39 = tensor.splat %38[%34, %4] : tensor<?x?xf32>
  %40 = wf.map %b : tensor<?xf32> -> tensor<?xf32> {
  ^bb0(%41: f32):
    %42 = math.absf %41 : f32
    wf.yield %42 : f32
  }
  %43 = wf.reduce max %40 : tensor<?xf32>
  %44 = arith.maximumf %38, %43 : f32
  %45 = arith.extf %44 : f32 to f64
  %46 = math.sqrt %45 : f64
  %47 = arith.constant 2.2250738585072014e-308 : f64
  %48 = arith.maximumf %46, %47 : f64
  %49 = arith.bitcast %48 : f64 to i64
  %50 = arith.constant 9218868437227405312 : i64
  %51 = arith.andi %49, %50 : i64
  %52 = arith.bitcast %51 : i64 to f64
  %53 = arith.constant 1.0 : f64
  %54 = arith.divf %53, %52 : f64
  %55 = arith.maximumf %45, %47 : f64
  %56 = arith.bitcast %55 : f64 to i64
  %57 = arith.andi %56, %50 : i64
  %58 = arith.bitcast %57 : i64 to f64
  %59 = arith.divf %53, %58 : f64
  %60 = wf.map %b : tensor<?xf32> -> tensor<?xf64> {
  ^bb0(%61: f32):
    %62 = arith.extf %61 : f32 to f64
    wf.yield %62 : f64
  }
  %63 = wf.map %60 : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%64: f64):
    %65 = arith.mulf %59, %64 : f64
    wf.yield %65 : f64
  }
  %66 = wf.map %63 : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%67: f64):
    %68 = arith.mulf %67, %67 : f64
    wf.yield %68 : f64
  }
  %69 = wf.reduce add %66 : tensor<?xf64>
  %70 = math.sqrt %69 : f64
  %71 = arith.divf %54, %59 : f64
  %72 = arith.mulf %70, %71 : f64
  %73 = arith.maximumf %72, %47 : f64
  %74 = arith.cmpf oeq, %45, %37 : f64
  %75 = wf.map %x0 : tensor<?xf32> -> tensor<?xf32> {
  ^bb0(%76: f32):
    %77 = arith.select %74, %38, %76 : f32
    wf.yield %77 : f32
  }
  %78 = arith.mulf %54, %37 : f64
  %79 = arith.divf %78, %73 : f64
  %80 = arith.extf %rtol : f32 to f64
  %81 = arith.maximumf %80, %79 : f64
  %82 = arith.cmpi eq, %2, %5 : index
  cf.assert %82, "shapes (?, ?) and (?,) are not aligned"
  %83 = arith.cmpi eq, %1, %4 : index
  cf.assert %83, "operands could not be broadcast together with shapes (?,) (?,)"
  %84 = arith.constant 0x7FF0000000000000 : f64
  %85 = arith.constant 4 : i64
  %86 = arith.constant 2 : i64
  %87 = arith.constant 2.0 : f64
  %88 = arith.divf %81, %87 : f64
  %89 = arith.constant 9.5367431640625e-07 : f64
  %90 = arith.constant false
  %91 = arith.constant 1 : index
  %92 = arith.addi %34, %91 : index
  %93 = arith.cmpi slt, %35, %92 : index
  cf.assert %93, "negative dimensions are not allowed"
  %94 = arith.cmpi slt, %3, %34 : index
  cf.assert %94, "index 0 is out of bounds for axis 0"
  %95 = arith.cmpi eq, %2, %4 : index
  cf.assert %95, "shapes (?, ?) and (?,) are not aligned"
  %96 = arith.minsi %91, %34 : index
  %97 = arith.maxsi %96, %3 : index
  %98 = arith.constant 0.00034526698300124393 : f64
  %99 = arith.minsi %91, %92 : index
  %100 = arith.maxsi %99, %3 : index
  %101 = arith.cmpi eq, %97, %100 : index
  cf.assert %101, "shapes (?, ?) and (?,) are not aligned"
  %102 = arith.cmpi slt, %3, %92 : index
  cf.assert %102, "index 0 is out of bounds for axis 0"
  %103 = arith.constant 4.76837158203125e-07 : f64
  %104 = arith.constant 4.0 : f64
  %105 = arith.constant 1.1920928955078125e-07 : f64
  %106 = arith.constant 0.99 : f64
  %107 = arith.divf %53, %54 : f64
  %108 = arith.cmpi eq, %4, %5 : index
  cf.assert %108, "operands could not be broadcast together with shapes (?,) (?,)"
  %109, %110, %111, %112, %113, %114, %115, %116, %117, %118, %119 = scf.while (%120 = %0, %121 = %75, %122 = %22, %123 = %22, %124 = %37, %125 = %75, %126 = %84, %127 = %84, %128 = %84, %129 = %22, %130 = %39) : (i1, tensor<?xf32>, i64, i64, f64, tensor<?xf32>, f64, f64, f64, i64, tensor<?x?xf32>) -> (i1, tensor<?xf32>, i64, i64, f64, tensor<?xf32>, f64, f64, f64, i64, tensor<?x?xf32>) {
    scf.condition(%120) %120, %121, %122, %123, %124, %125, %126, %127, %128, %129, %130 : i1, tensor<?xf32>, i64, i64, f64, tensor<?xf32>, f64, f64, f64, i64, tensor<?x?xf32>
  } do {
  ^bb0(%120: i1, %121: tensor<?xf32>, %122: i64, %123: i64, %124: f64, %125: tensor<?xf32>, %126: f64, %127: f64, %128: f64, %129: i64, %130: tensor<?x?xf32>):
    %131 = wf.map %b : tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%132: f32):
      %133 = arith.extf %132 : f32 to f64
      wf.yield %133 : f64
    }
    %134 = wf.map %131 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%135: f64):
      %136 = arith.mulf %54, %135 : f64
      wf.yield %136 : f64
    }
    %137 = wf.map %121 : tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%138: f32):
      %139 = arith.extf %138 : f32 to f64
      wf.yield %139 : f64
    }
    %140 = wf.map %137 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%141: f64):
      %142 = arith.mulf %54, %141 : f64
      wf.yield %142 : f64
    }
    %143 = wf.spmv %A, %140 : !matrix32, tensor<?xf64>
    %144 = wf.map %134, %143 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%145: f64, %146: f64):
      %147 = arith.subf %145, %146 : f64
      wf.yield %147 : f64
    }
    %148 = wf.map %144 : tensor<?xf64> -> tensor<?xf32> {
    ^bb0(%149: f64):
      %150 = arith.truncf %149 : f64 to f32
      wf.yield %150 : f32
    }
    %151 = wf.map %144 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%152: f64):
      %153 = math.absf %152 : f64
      wf.yield %153 : f64
    }
    %154 = wf.nrm2 %151 : tensor<?xf64>
    %155 = wf.map %148 : tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%156: f32):
      %157 = math.absf %156 : f32
      wf.yield %157 : f32
    }
    %158 = wf.nrm2 %155 : tensor<?xf32>
    %159 = arith.extf %158 : f32 to f64
    %160 = arith.divf %154, %73 : f64
    %161 = math.sqrt %154 : f64
    %162 = math.sqrt %159 : f64
    %163 = arith.mulf %161, %162 : f64
    %164 = arith.maximumf %163, %47 : f64
    %165 = arith.bitcast %164 : f64 to i64
    %166 = arith.andi %165, %50 : i64
    %167 = arith.bitcast %166 : i64 to f64
    %168 = arith.divf %53, %167 : f64
    %169 = arith.truncf %168 : f64 to f32
    %170 = wf.map %148 : tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%171: f32):
      %172 = arith.mulf %169, %171 : f32
      wf.yield %172 : f32
    }
    %173 = wf.map %148 : tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%174: f32):
      %175 = arith.mulf %169, %174 : f32
      wf.yield %175 : f32
    }
    %176 = arith.cmpi eq, %122, %22 : i64
    %177 = arith.maximumf %128, %81 : f64
    %178 = arith.cmpf ole, %160, %177 : f64
    %179 = arith.cmpf olt, %160, %127 : f64
    %180 = arith.andi %179, %178 : i1
    %181 = arith.ori %176, %180 : i1
    %182 = wf.map %121, %125 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%183: f32, %184: f32):
      %185 = arith.select %181, %183, %184 : f32
      wf.yield %185 : f32
    }
    %186 = arith.select %181, %160, %126 : f64
    %187 = arith.select %181, %160, %127 : f64
    %188 = arith.select %176, %160, %128 : f64
    %189 = arith.divf %127, %87 : f64
    %190 = arith.cmpf olt, %160, %189 : f64
    %191 = arith.andi %181, %190 : i1
    %192 = arith.addi %129, %16 : i64
    %193 = arith.select %191, %22, %192 : i64
    %194 = math.isfinite %160 : f64
    %195 = arith.cmpi slt, %193, %85 : i64
    %196 = arith.andi %194, %195 : i1
    %197 = arith.cmpf ogt, %187, %81 : f64
    %198 = arith.andi %197, %196 : i1
    %199 = arith.cmpi slt, %123, %33 : i64
    %200 = arith.andi %198, %199 : i1
    %201 = arith.select %176, %81, %88 : f64
    %202 = arith.mulf %89, %160 : f64
    %203 = arith.maximumf %124, %202 : f64
    %204 = arith.maximumf %201, %203 : f64
    %205 = arith.subi %33, %123 : i64
    %206 = arith.select %200, %205, %22 : i64
    %207 = arith.mulf %168, %73 : f64
    %208 = arith.divf %53, %207 : f64
    %209 = tensor.splat %38[%4] : tensor<?xf32>
    %210 = wf.map %173 : tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%211: f32):
      %212 = math.absf %211 : f32
      wf.yield %212 : f32
    }
    %213 = wf.nrm2 %210 : tensor<?xf32>
    %214 = arith.extf %213 : f32 to f64
    %215 = arith.minsi %20, %206 : i64
    %216 = arith.cmpi sgt, %215, %22 : i64
    %217 = arith.cmpf ogt, %160, %204 : f64
    %218 = arith.andi %216, %217 : i1
    %219, %220, %221, %222, %223, %224, %225, %226, %227, %228, %229 = scf.while (%230 = %218, %231 = %215, %232 = %160, %233 = %214, %234 = %173, %235 = %37, %236 = %206, %237 = %170, %238 = %209, %239 = %204, %240 = %130) : (i1, i64, f64, f64, tensor<?xf32>, f64, i64, tensor<?xf32>, tensor<?xf32>, f64, tensor<?x?xf32>) -> (i1, i64, f64, f64, tensor<?xf32>, f64, i64, tensor<?xf32>, tensor<?xf32>, f64, tensor<?x?xf32>) {
      scf.condition(%230) %230, %231, %232, %233, %234, %235, %236, %237, %238, %239, %240 : i1, i64, f64, f64, tensor<?xf32>, f64, i64, tensor<?xf32>, tensor<?xf32>, f64, tensor<?x?xf32>
    } do {
    ^bb0(%230: i1, %231: i64, %232: f64, %233: f64, %234: tensor<?xf32>, %235: f64, %236: i64, %237: tensor<?xf32>, %238: tensor<?xf32>, %239: f64, %240: tensor<?x?xf32>):
      %241 = arith.divf %239, %232 : f64
      %242 = tensor.generate %92 {
      ^bb0(%243: index):
        %244 = arith.index_cast %243 : index to i64
        tensor.yield %244 : i64
      } : tensor<?xi64>
      %245 = tensor.generate %92 {
      ^bb0(%246: index):
        %247 = arith.index_cast %246 : index to i64
        tensor.yield %247 : i64
      } : tensor<?xi64>
      %248 = tensor.empty(%92, %92) : tensor<?x?xi64>
      %249 = linalg.broadcast ins(%245 : tensor<?xi64>) outs(%248 : tensor<?x?xi64>) dimensions = [0]
      %250 = linalg.broadcast ins(%242 : tensor<?xi64>) outs(%248 : tensor<?x?xi64>) dimensions = [1]
      %251 = wf.map %249, %250 : tensor<?x?xi64>, tensor<?x?xi64> -> tensor<?x?xi64> {
      ^bb0(%252: i64, %253: i64):
        %254 = arith.subi %252, %253 : i64
        wf.yield %254 : i64
      }
      %255 = wf.map %251 : tensor<?x?xi64> -> tensor<?x?xi1> {
      ^bb0(%256: i64):
        %257 = arith.cmpi eq, %256, %22 : i64
        wf.yield %257 : i1
      }
      %258 = wf.map %255 : tensor<?x?xi1> -> tensor<?x?xf64> {
      ^bb0(%259: i1):
        %260 = arith.uitofp %259 : i1 to f64
        wf.yield %260 : f64
      }
      %261 = tensor.splat %37[%92, %92] : tensor<?x?xf64>
      %262, %263, %264, %265, %266, %267, %268 = scf.while (%269 = %0, %270 = %234, %271 = %22, %272 = %233, %273 = %261, %274 = %258, %275 = %240) : (i1, tensor<?xf32>, i64, f64, tensor<?x?xf64>, tensor<?x?xf64>, tensor<?x?xf32>) -> (i1, tensor<?xf32>, i64, f64, tensor<?x?xf64>, tensor<?x?xf64>, tensor<?x?xf32>) {
        scf.condition(%269) %269, %270, %271, %272, %273, %274, %275 : i1, tensor<?xf32>, i64, f64, tensor<?x?xf64>, tensor<?x?xf64>, tensor<?x?xf32>
      } do {
      ^bb0(%269: i1, %270: tensor<?xf32>, %271: i64, %272: f64, %273: tensor<?x?xf64>, %274: tensor<?x?xf64>, %275: tensor<?x?xf32>):
        %276 = arith.divf %53, %272 : f64
        %277 = arith.truncf %276 : f64 to f32
        %278 = wf.map %270 : tensor<?xf32> -> tensor<?xf32> {
        ^bb0(%279: f32):
          %280 = arith.mulf %277, %279 : f32
          wf.yield %280 : f32
        }
        %281 = arith.index_cast %271 : i64 to index
        %282 = arith.cmpi slt, %281, %3 : index
        %283 = arith.addi %281, %34 : index
        %284 = arith.cmpi slt, %35, %283 : index
        %285 = arith.andi %282, %284 : i1
        %286 = arith.select %285, %283, %281 : index
        %287 = tensor.insert_slice %278 into %275[%286, 0] [1, %4] [1, 1] : tensor<?xf32> into tensor<?x?xf32>
        %288 = wf.spmv %A, %278 : !matrix32, tensor<?xf32>
        %289 = arith.addi %271, %16 : i64
        %290 = arith.index_cast %289 : i64 to index
        %291 = arith.addi %290, %34 : index
        %292 = arith.cmpi slt, %290, %3 : index
        %293 = arith.minsi %290, %34 : index
        %294 = arith.select %292, %291, %293 : index
        %295 = arith.maxsi %294, %3 : index
        %296 = arith.minsi %295, %34 : index
        %297 = tensor.extract_slice %287[0, 0] [%296, %4] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
        %298 = tensor.empty(%296, %4) : tensor<?x?xf32>
        %299 = linalg.broadcast ins(%288 : tensor<?xf32>) outs(%298 : tensor<?x?xf32>) dimensions = [0]
        %300 = wf.map %297, %299 : tensor<?x?xf32>, tensor<?x?xf32> -> tensor<?x?xf32> {
        ^bb0(%301: f32, %302: f32):
          %303 = arith.mulf %301, %302 : f32
          wf.yield %303 : f32
        }
        %304 = wf.reduce add %300 axes [1] : tensor<?x?xf32>
        %305 = linalg.broadcast ins(%304 : tensor<?xf32>) outs(%298 : tensor<?x?xf32>) dimensions = [1]
        %306 = wf.map %305, %297 : tensor<?x?xf32>, tensor<?x?xf32> -> tensor<?x?xf32> {
        ^bb0(%307: f32, %308: f32):
          %309 = arith.mulf %307, %308 : f32
          wf.yield %309 : f32
        }
        %310 = wf.reduce add %306 axes [0] : tensor<?x?xf32>
        %311 = wf.map %288, %310 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
        ^bb0(%312: f32, %313: f32):
          %314 = arith.subf %312, %313 : f32
          wf.yield %314 : f32
        }
        %315 = wf.map %311 : tensor<?xf32> -> tensor<?xf32> {
        ^bb0(%316: f32):
          %317 = math.absf %316 : f32
          wf.yield %317 : f32
        }
        %318 = wf.nrm2 %315 : tensor<?xf32>
        %319 = arith.extf %318 : f32 to f64
        %320 = wf.reduce add %297 axes [0] : tensor<?x?xf32>
        %321 = wf.map %320, %311 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf64> {
        ^bb0(%322: f32, %323: f32):
          %324 = arith.extf %322 : f32 to f64
          %325 = arith.extf %323 : f32 to f64
          %326 = arith.mulf %324, %325 : f64
          wf.yield %326 : f64
        }
        %327 = wf.reduce add %321 : tensor<?xf64>
        %328 = math.absf %327 : f64
        %329 = arith.mulf %98, %319 : f64
        %330 = arith.cmpf ogt, %328, %329 : f64
        %331, %332, %333 = scf.if %330 -> (tensor<?xf32>, tensor<?xf32>, f64) {
          %334 = linalg.broadcast ins(%311 : tensor<?xf32>) outs(%298 : tensor<?x?xf32>) dimensions = [0]
          %335 = wf.map %297, %334 : tensor<?x?xf32>, tensor<?x?xf32> -> tensor<?x?xf32> {
          ^bb0(%336: f32, %337: f32):
            %338 = arith.mulf %336, %337 : f32
            wf.yield %338 : f32
          }
          %339 = wf.reduce add %335 axes [1] : tensor<?x?xf32>
          %340 = wf.map %304, %339 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
          ^bb0(%341: f32, %342: f32):
            %343 = arith.addf %341, %342 : f32
            wf.yield %343 : f32
          }
          %344 = linalg.broadcast ins(%339 : tensor<?xf32>) outs(%298 : tensor<?x?xf32>) dimensions = [1]
          %345 = wf.map %344, %297 : tensor<?x?xf32>, tensor<?x?xf32> -> tensor<?x?xf32> {
          ^bb0(%346: f32, %347: f32):
            %348 = arith.mulf %346, %347 : f32
            wf.yield %348 : f32
          }
          %349 = wf.reduce add %345 axes [0] : tensor<?x?xf32>
          %350 = wf.map %311, %349 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
          ^bb0(%351: f32, %352: f32):
            %353 = arith.subf %351, %352 : f32
            wf.yield %353 : f32
          }
          %354 = wf.map %350 : tensor<?xf32> -> tensor<?xf32> {
          ^bb0(%355: f32):
            %356 = math.absf %355 : f32
            wf.yield %356 : f32
          }
          %357 = wf.nrm2 %354 : tensor<?xf32>
          %358 = arith.extf %357 : f32 to f64
          %359 = tensor.empty(%34) : tensor<?xf32>
          %360 = tensor.insert_slice %340 into %359[0] [%296] [1] : tensor<?xf32> into tensor<?xf32>
          scf.yield %350, %360, %358 : tensor<?xf32>, tensor<?xf32>, f64
        } else {
          %361 = tensor.empty(%34) : tensor<?xf32>
          %362 = tensor.insert_slice %304 into %361[0] [%296] [1] : tensor<?xf32> into tensor<?xf32>
          scf.yield %311, %362, %319 : tensor<?xf32>, tensor<?xf32>, f64
        }
        %363 = tensor.extract_slice %332[0] [%296] [1] : tensor<?xf32> to tensor<?xf32>
        %364 = arith.addi %291, %91 : index
        %365 = arith.minsi %290, %92 : index
        %366 = arith.select %292, %364, %365 : index
        %367 = arith.maxsi %366, %3 : index
        %368 = arith.minsi %367, %92 : index
        %369 = arith.cmpi eq, %296, %368 : index
        cf.assert %369, "shapes (?, ?) and (?,) are not aligned"
        %370 = tensor.extract_slice %274[0, 0] [%92, %368] [1, 1] : tensor<?x?xf64> to tensor<?x?xf64>
        %371 = arith.minsi %368, %296 : index
        %372 = arith.cmpi eq, %368, %371 : index
        cf.assert %372, "could not broadcast one into the other with shapes (?, ?) (?, ?)"
        %373 = tensor.extract_slice %370[0, 0] [%92, %371] [1, 1] : tensor<?x?xf64> to tensor<?x?xf64>
        %374 = arith.cmpi eq, %296, %371 : index
        cf.assert %374, "could not broadcast one into the other with shapes (1, ?) (?, ?)"
        %375 = tensor.extract_slice %363[0] [%371] [1] : tensor<?xf32> to tensor<?xf32>
        %376 = tensor.empty(%92, %371) : tensor<?x?xf32>
        %377 = linalg.broadcast ins(%375 : tensor<?xf32>) outs(%376 : tensor<?x?xf32>) dimensions = [0]
        %378 = wf.map %373, %377 : tensor<?x?xf64>, tensor<?x?xf32> -> tensor<?x?xf64> {
        ^bb0(%379: f64, %380: f32):
          %381 = arith.extf %380 : f32 to f64
          %382 = arith.mulf %379, %381 : f64
          wf.yield %382 : f64
        }
        %383 = wf.reduce add %378 axes [1] : tensor<?x?xf64>
        %384 = arith.addi %283, %91 : index
        %385 = arith.cmpi slt, %35, %384 : index
        %386 = arith.andi %282, %385 : i1
        %387 = arith.select %386, %384, %281 : index
        %388 = tensor.extract %383[%387] : tensor<?xf64>
        %389 = math.absf %388 : f64
        %390 = math.absf %389 : f64
        %391 = math.absf %333 : f64
        %392 = arith.maximumf %390, %391 : f64
        %393 = arith.minimumf %390, %391 : f64
        %394 = arith.cmpf oeq, %392, %37 : f64
        %395 = arith.divf %393, %392 : f64
        %396 = arith.mulf %395, %395 : f64
        %397 = arith.addf %53, %396 : f64
        %398 = math.sqrt %397 : f64
        %399 = arith.mulf %392, %398 : f64
        %400 = arith.select %394, %37, %399 : f64
        %401 = math.isinf %389 : f64
        %402 = math.isinf %333 : f64
        %403 = arith.ori %401, %402 : i1
        %404 = arith.select %403, %84, %400 : f64
        %405 = arith.divf %388, %404 : f64
        %406 = arith.divf %333, %404 : f64
        %407 = tensor.splat %404 : tensor<1xf64>
        %408 = tensor.insert_slice %407 into %383[%387] [1] [1] : tensor<1xf64> into tensor<?xf64>
        %409 = wf.map %408 : tensor<?xf64> -> tensor<?xf64> {
        ^bb0(%410: f64):
          %411 = math.absf %410 : f64
          wf.yield %411 : f64
        }
        %412 = wf.reduce max %409 : tensor<?xf64>
        %413 = arith.mulf %103, %412 : f64
        %414 = arith.cmpf ogt, %404, %413 : f64
        %415 = arith.cmpi slt, %35, %364 : index
        %416 = arith.andi %292, %415 : i1
        %417 = arith.select %416, %364, %290 : index
        %418 = arith.select %414, %289, %271 : i64
        %419, %420 = scf.if %414 -> (tensor<?x?xf64>, tensor<?x?xf64>) {
          %421 = tensor.insert_slice %408 into %273[0, %387] [%92, 1] [1, 1] : tensor<?xf64> into tensor<?x?xf64>
          %422 = tensor.extract_slice %274[%387, 0] [1, %92] [1, 1] : tensor<?x?xf64> to tensor<?xf64>
          %423 = wf.map %422 : tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%424: f64):
            %425 = arith.mulf %405, %424 : f64
            wf.yield %425 : f64
          }
          %426 = tensor.extract_slice %274[%417, 0] [1, %92] [1, 1] : tensor<?x?xf64> to tensor<?xf64>
          %427 = wf.map %426 : tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%428: f64):
            %429 = arith.mulf %406, %428 : f64
            wf.yield %429 : f64
          }
          %430 = wf.map %423, %427 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%431: f64, %432: f64):
            %433 = arith.addf %431, %432 : f64
            wf.yield %433 : f64
          }
          %434 = wf.map %426 : tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%435: f64):
            %436 = arith.mulf %405, %435 : f64
            wf.yield %436 : f64
          }
          %437 = wf.map %422 : tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%438: f64):
            %439 = arith.mulf %406, %438 : f64
            wf.yield %439 : f64
          }
          %440 = wf.map %434, %437 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%441: f64, %442: f64):
            %443 = arith.subf %441, %442 : f64
            wf.yield %443 : f64
          }
          %444 = tensor.insert_slice %430 into %274[%387, 0] [1, %92] [1, 1] : tensor<?xf64> into tensor<?x?xf64>
          %445 = tensor.insert_slice %440 into %444[%417, 0] [1, %92] [1, 1] : tensor<?xf64> into tensor<?x?xf64>
          scf.yield %445, %421 : tensor<?x?xf64>, tensor<?x?xf64>
        } else {
          scf.yield %274, %273 : tensor<?x?xf64>, tensor<?x?xf64>
        }
        %446 = arith.index_cast %418 : i64 to index
        %447 = arith.cmpi slt, %446, %3 : index
        %448 = arith.addi %446, %34 : index
        %449 = arith.addi %448, %91 : index
        %450 = arith.cmpi slt, %35, %449 : index
        %451 = arith.andi %447, %450 : i1
        %452 = arith.select %451, %449, %446 : index
        %453 = tensor.extract %419[%452, %3] : tensor<?x?xf64>
        %454 = math.absf %453 : f64
        %455 = arith.cmpf ogt, %454, %241 : f64
        %456 = arith.andi %414, %455 : i1
        %457 = arith.cmpi slt, %418, %231 : i64
        %458 = arith.andi %456, %457 : i1
        scf.yield %458, %331, %418, %333, %420, %419, %287 : i1, tensor<?xf32>, i64, f64, tensor<?x?xf64>, tensor<?x?xf64>, tensor<?x?xf32>
      }
      %459 = tensor.splat %37[%92] : tensor<?xf64>
      %460 = arith.subi %264, %16 : i64
      %461 = arith.index_cast %460 : i64 to index
      %462 = arith.subi %35, %461 : index
      %463 = arith.index_cast %462 : index to i64
      %464 = arith.subi %22, %463 : i64
      %465 = arith.subi %22, %464 : i64
      %466 = arith.subi %22, %465 : i64
      %467 = arith.cmpi sgt, %466, %22 : i64
      %468, %469, %470 = scf.while (%471 = %467, %472 = %22, %473 = %459) : (i1, i64, tensor<?xf64>) -> (i1, i64, tensor<?xf64>) {
        scf.condition(%471) %471, %472, %473 : i1, i64, tensor<?xf64>
      } do {
      ^bb0(%471: i1, %472: i64, %473: tensor<?xf64>):
        %474 = arith.index_cast %472 : i64 to index
        %475 = arith.muli %474, %35 : index
        %476 = arith.addi %461, %475 : index
        %477 = arith.cmpi slt, %476, %3 : index
        %478 = arith.addi %476, %34 : index
        %479 = arith.addi %478, %91 : index
        %480 = arith.cmpi slt, %35, %479 : index
        %481 = arith.andi %477, %480 : i1
        %482 = arith.select %481, %479, %476 : index
        %483 = tensor.extract %267[%482, %3] : tensor<?x?xf64>
        %484 = arith.mulf %233, %483 : f64
        %485 = tensor.extract_slice %266[%482, 0] [1, %92] [1, 1] : tensor<?x?xf64> to tensor<?xf64>
        %486 = wf.map %485, %473 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
        ^bb0(%487: f64, %488: f64):
          %489 = arith.mulf %487, %488 : f64
          wf.yield %489 : f64
        }
        %490 = wf.reduce add %486 : tensor<?xf64>
        %491 = arith.subf %484, %490 : f64
        %492 = tensor.extract %266[%482, %482] : tensor<?x?xf64>
        %493 = arith.divf %491, %492 : f64
        %494 = tensor.splat %493 : tensor<1xf64>
        %495 = tensor.insert_slice %494 into %473[%482] [1] [1] : tensor<1xf64> into tensor<?xf64>
        %496 = arith.addi %472, %16 : i64
        %497 = arith.cmpi slt, %496, %466 : i64
        scf.yield %497, %496, %495 : i1, i64, tensor<?xf64>
      }
      %498 = arith.index_cast %264 : i64 to index
      %499 = arith.addi %498, %34 : index
      %500 = arith.addi %499, %91 : index
      %501 = arith.cmpi slt, %498, %3 : index
      %502 = arith.minsi %498, %92 : index
      %503 = arith.select %501, %500, %502 : index
      %504 = arith.maxsi %503, %3 : index
      %505 = arith.minsi %504, %92 : index
      %506 = tensor.extract_slice %470[0] [%505] [1] : tensor<?xf64> to tensor<?xf64>
      %507 = wf.map %506 : tensor<?xf64> -> tensor<?xf32> {
      ^bb0(%508: f64):
        %509 = arith.truncf %508 : f64 to f32
        wf.yield %509 : f32
      }
      %510 = arith.minsi %498, %34 : index
      %511 = arith.select %501, %499, %510 : index
      %512 = arith.maxsi %511, %3 : index
      %513 = arith.minsi %512, %34 : index
      %514 = arith.cmpi eq, %505, %513 : index
      cf.assert %514, "shapes (?,) and (?, ?) are not aligned"
      %515 = tensor.extract_slice %268[0, 0] [%513, %4] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
      %516 = arith.minsi %505, %513 : index
      %517 = arith.cmpi eq, %505, %516 : index
      cf.assert %517, "could not broadcast one into the other with shapes (?, 1) (?, ?)"
      %518 = tensor.extract_slice %507[0] [%516] [1] : tensor<?xf32> to tensor<?xf32>
      %519 = tensor.empty(%516, %4) : tensor<?x?xf32>
      %520 = linalg.broadcast ins(%518 : tensor<?xf32>) outs(%519 : tensor<?x?xf32>) dimensions = [1]
      %521 = arith.cmpi eq, %513, %516 : index
      cf.assert %521, "could not broadcast one into the other with shapes (?, ?) (?, ?)"
      %522 = tensor.extract_slice %515[0, 0] [%516, %4] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
      %523 = wf.map %520, %522 : tensor<?x?xf32>, tensor<?x?xf32> -> tensor<?x?xf32> {
      ^bb0(%524: f32, %525: f32):
        %526 = arith.mulf %524, %525 : f32
        wf.yield %526 : f32
      }
      %527 = wf.reduce add %523 axes [0] : tensor<?x?xf32>
      %528 = wf.map %266 : tensor<?x?xf64> -> tensor<?x?xf64> {
      ^bb0(%529: f64):
        %530 = math.absf %529 : f64
        wf.yield %530 : f64
      }
      %531 = wf.reduce max %528 : tensor<?x?xf64>
      %532 = wf.spmv %A, %527 : !matrix32, tensor<?xf32>
      %533 = wf.map %237, %532 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%534: f32, %535: f32):
        %536 = arith.subf %534, %535 : f32
        wf.yield %536 : f32
      }
      %537 = arith.maximumf %235, %531 : f64
      %538 = wf.map %527 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%539: f32):
        %540 = math.absf %539 : f32
        wf.yield %540 : f32
      }
      %541 = wf.nrm2 %538 : tensor<?xf32>
      %542 = arith.extf %541 : f32 to f64
      %543 = arith.mulf %537, %542 : f64
      %544 = arith.mulf %104, %233 : f64
      %545 = arith.addf %543, %544 : f64
      %546 = arith.mulf %105, %545 : f64
      %547 = wf.map %533 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%548: f32):
        %549 = math.absf %548 : f32
        wf.yield %549 : f32
      }
      %550 = wf.nrm2 %547 : tensor<?xf32>
      %551 = arith.extf %550 : f32 to f64
      %552 = arith.mulf %106, %233 : f64
      %553 = arith.minimumf %546, %552 : f64
      %554 = arith.subf %233, %553 : f64
      %555 = arith.cmpf olt, %551, %554 : f64
      %556 = wf.map %238, %527 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%557: f32, %558: f32):
        %559 = arith.addf %557, %558 : f32
        wf.yield %559 : f32
      }
      %560 = wf.map %556, %238 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%561: f32, %562: f32):
        %563 = arith.select %555, %561, %562 : f32
        wf.yield %563 : f32
      }
      %564 = wf.map %533, %237 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%565: f32, %566: f32):
        %567 = arith.select %555, %565, %566 : f32
        wf.yield %567 : f32
      }
      %568 = wf.map %533, %234 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%569: f32, %570: f32):
        %571 = arith.select %555, %569, %570 : f32
        wf.yield %571 : f32
      }
      %572 = wf.map %564 : tensor<?xf32> -> tensor<?xf64> {
      ^bb0(%573: f32):
        %574 = arith.extf %573 : f32 to f64
        %575 = arith.mulf %574, %574 : f64
        wf.yield %575 : f64
      }
      %576 = wf.reduce add %572 : tensor<?xf64>
      %577 = math.sqrt %576 : f64
      %578 = arith.mulf %208, %577 : f64
      %579 = wf.map %568 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%580: f32):
        %581 = math.absf %580 : f32
        wf.yield %581 : f32
      }
      %582 = wf.nrm2 %579 : tensor<?xf32>
      %583 = arith.extf %582 : f32 to f64
      %584 = arith.cmpi slt, %264, %231 : i64
      %585 = arith.divf %239, %104 : f64
      %586 = arith.select %584, %585, %239 : f64
      %587 = arith.subi %236, %264 : i64
      %588 = arith.floordivsi %264, %86 : i64
      %589 = arith.select %555, %20, %588 : i64
      %590 = arith.minsi %589, %587 : i64
      %591 = arith.cmpi sgt, %590, %22 : i64
      %592 = arith.cmpf ogt, %578, %204 : f64
      %593 = arith.andi %591, %592 : i1
      scf.yield %593, %590, %578, %583, %568, %537, %587, %564, %560, %586, %268 : i1, i64, f64, f64, tensor<?xf32>, f64, i64, tensor<?xf32>, tensor<?xf32>, f64, tensor<?x?xf32>
    }
    %594 = wf.map %227 : tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%595: f32):
      %596 = arith.extf %595 : f32 to f64
      wf.yield %596 : f64
    }
    %597 = arith.divf %53, %168 : f64
    %598 = wf.map %594 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%599: f64):
      %600 = arith.mulf %599, %597 : f64
      wf.yield %600 : f64
    }
    %601 = wf.map %598 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%602: f64):
      %603 = arith.mulf %602, %107 : f64
      wf.yield %603 : f64
    }
    %604 = wf.map %121 : tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%605: f32):
      %606 = arith.extf %605 : f32 to f64
      wf.yield %606 : f64
    }
    %607 = wf.map %604, %601 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%608: f64, %609: f64):
      %610 = arith.addf %608, %609 : f64
      wf.yield %610 : f64
    }
    %611 = wf.map %607 : tensor<?xf64> -> tensor<?xf32> {
    ^bb0(%612: f64):
      %613 = arith.truncf %612 : f64 to f32
      wf.yield %613 : f32
    }
    %614 = wf.map %611 : tensor<?xf32> -> tensor<?xi1> {
    ^bb0(%615: f32):
      %616 = math.isfinite %615 : f32
      wf.yield %616 : i1
    }
    %617 = wf.map %614, %611, %121 : tensor<?xi1>, tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%618: i1, %619: f32, %620: f32):
      %621 = arith.select %618, %619, %620 : f32
      wf.yield %621 : f32
    }
    %622 = wf.map %121, %617 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%623: f32, %624: f32):
      wf.yield %624 : f32
    }
    %625 = arith.divf %160, %104 : f64
    %626 = arith.cmpf olt, %221, %625 : f64
    %627 = arith.andi %90, %626 : i1
    %628 = arith.mulf %87, %221 : f64
    %629 = arith.select %627, %628, %37 : f64
    %630 = arith.subi %206, %225 : i64
    %631 = arith.addi %122, %16 : i64
    %632 = arith.addi %123, %630 : i64
    scf.yield %200, %622, %631, %632, %629, %182, %186, %187, %188, %193, %229 : i1, tensor<?xf32>, i64, i64, f64, tensor<?xf32>, f64, f64, f64, i64, tensor<?x?xf32>
  }
  %633 = arith.truncf %115 : f64 to f32
  return %114, %112, %633 : tensor<?xf32>, i64, f32
}

func.func @gmres_csr_f64(%A: !wf.matrix<csr, f64, i32>, %b: tensor<?xf64>, %x0: tensor<?xf64>, %rtol: f64, %max_cycles: i64, %restart: i64) -> (tensor<?xf64> {wf.may_alias = [2]}, i64, f64) {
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
  %16 = arith.constant 1 : i64
  %17 = arith.cmpi slt, %restart, %16 : i64
  %18 = arith.xori %17, %0 : i1
  cf.assert %18, "restart must be at least 1"
  %19 = arith.maxsi %6, %16 : i64
  %20 = arith.minsi %restart, %19 : i64
  %21 = arith.constant 9223372036854775807 : i64
  %22 = arith.constant 0 : i64
  %23 = arith.cmpi eq, %20, %22 : i64
  %24 = arith.constant -1 : i64
  %25 = arith.cmpi eq, %20, %24 : i64
  %26 = arith.ori %23, %25 : i1
  %27 = arith.select %26, %16, %20 : i64
  %28 = arith.floordivsi %21, %27 : i64
  %29 = arith.constant -9223372036854775807 : i64
  %30 = arith.select %25, %29, %28 : i64
  %31 = arith.select %23, %22, %30 : i64
  %32 = arith.minsi %max_cycles, %31 : i64
  %33 = arith.muli %20, %32 : i64
  %34 = arith.index_cast %20 : i64 to index
  %35 = arith.constant -1 : index
  %36 = arith.cmpi slt, %35, %34 : index
  cf.assert %36, "negative dimensions are not allowed"
  %37 = arith.constant 0.0 : f64
  %38 = tensor.splat %37[%34, %4] : tensor<?x?xf64>
  %39 = wf.map %b : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%40: f64):
    %41 = math.absf %40 : f64
    wf.yield %41 : f64
  }
  %42 = wf.reduce max %39 : tensor<?xf64>
  %43 = arith.maximumf %37, %42 : f64
  %44 = math.sqrt %43 : f64
  %45 = arith.constant 2.2250738585072014e-308 : f64
  %46 = arith.maximumf %44, %45 : f64
  %47 = arith.bitcast %46 : f64 to i64
  %48 = arith.constant 9218868437227405312 : i64
  %49 = arith.andi %47, %48 : i64
  %50 = arith.bitcast %49 : i64 to f64
  %51 = arith.constant 1.0 : f64
  %52 = arith.divf %51, %50 : f64
  %53 = arith.maximumf %43, %45 : f64
  %54 = arith.bitcast %53 : f64 to i64
  %55 = arith.andi %54, %48 : i64
  %56 = arith.bitcast %55 : i64 to f64
  %57 = arith.divf %51, %56 : f64
  %58 = wf.map %b : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%59: f64):
    %60 = arith.mulf %57, %59 : f64
    wf.yield %60 : f64
  }
  %61 = wf.map %58 : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%62: f64):
    %63 = arith.mulf %62, %62 : f64
    wf.yield %63 : f64
  }
  %64 = wf.reduce add %61 : tensor<?xf64>
  %65 = math.sqrt %64 : f64
  %66 = arith.divf %52, %57 : f64
  %67 = arith.mulf %65, %66 : f64
  %68 = arith.maximumf %67, %45 : f64
  %69 = arith.cmpf oeq, %43, %37 : f64
  %70 = wf.map %x0 : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%71: f64):
    %72 = arith.select %69, %37, %71 : f64
    wf.yield %72 : f64
  }
  %73 = arith.mulf %52, %37 : f64
  %74 = arith.divf %73, %68 : f64
  %75 = arith.maximumf %rtol, %74 : f64
  %76 = arith.cmpi eq, %2, %5 : index
  cf.assert %76, "shapes (?, ?) and (?,) are not aligned"
  %77 = arith.cmpi eq, %1, %4 : index
  cf.assert %77, "operands could not be broadcast together with shapes (?,) (?,)"
  %78 = arith.constant 0x7FF0000000000000 : f64
  %79 = arith.constant 4 : i64
  %80 = arith.constant 2 : i64
  %81 = arith.constant 2.0 : f64
  %82 = arith.divf %75, %81 : f64
  %83 = arith.constant 1.7763568394002505e-15 : f64
  %84 = arith.constant false
  %85 = arith.constant 1 : index
  %86 = arith.addi %34, %85 : index
  %87 = arith.cmpi slt, %35, %86 : index
  cf.assert %87, "negative dimensions are not allowed"
  %88 = arith.cmpi slt, %3, %34 : index
  cf.assert %88, "index 0 is out of bounds for axis 0"
  %89 = arith.cmpi eq, %2, %4 : index
  cf.assert %89, "shapes (?, ?) and (?,) are not aligned"
  %90 = arith.minsi %85, %34 : index
  %91 = arith.maxsi %90, %3 : index
  %92 = arith.constant 1.4901161193847656e-08 : f64
  %93 = arith.minsi %85, %86 : index
  %94 = arith.maxsi %93, %3 : index
  %95 = arith.cmpi eq, %91, %94 : index
  cf.assert %95, "shapes (?, ?) and (?,) are not aligned"
  %96 = arith.cmpi slt, %3, %86 : index
  cf.assert %96, "index 0 is out of bounds for axis 0"
  %97 = arith.constant 8.881784197001252e-16 : f64
  %98 = arith.constant 4.0 : f64
  %99 = arith.constant 2.220446049250313e-16 : f64
  %100 = arith.constant 0.99 : f64
  %101 = arith.divf %51, %52 : f64
  %102 = arith.cmpi eq, %4, %5 : index
  cf.assert %102, "operands could not be broadcast together with shapes (?,) (?,)"
  %103, %104, %105, %106, %107, %108, %109, %110, %111, %112, %113 = scf.while (%114 = %0, %115 = %70, %116 = %22, %117 = %22, %118 = %37, %119 = %70, %120 = %78, %121 = %78, %122 = %78, %123 = %22, %124 = %38) : (i1, tensor<?xf64>, i64, i64, f64, tensor<?xf64>, f64, f64, f64, i64, tensor<?x?xf64>) -> (i1, tensor<?xf64>, i64, i64, f64, tensor<?xf64>, f64, f64, f64, i64, tensor<?x?xf64>) {
    scf.condition(%114) %114, %115, %116, %117, %118, %119, %120, %121, %122, %123, %124 : i1, tensor<?xf64>, i64, i64, f64, tensor<?xf64>, f64, f64, f64, i64, tensor<?x?xf64>
  } do {
  ^bb0(%114: i1, %115: tensor<?xf64>, %116: i64, %117: i64, %118: f64, %119: tensor<?xf64>, %120: f64, %121: f64, %122: f64, %123: i64, %124: tensor<?x?xf64>):
    %125 = wf.map %b : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%126: f64):
      %127 = arith.mulf %52, %126 : f64
      wf.yield %127 : f64
    }
    %128 = wf.map %115 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%129: f64):
      %130 = arith.mulf %52, %129 : f64
      wf.yield %130 : f64
    }
    %131 = wf.spmv %A, %128 : !wf.matrix<csr, f64, i32>, tensor<?xf64>
    %132 = wf.map %125, %131 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%133: f64, %134: f64):
      %135 = arith.subf %133, %134 : f64
      wf.yield %135 : f64
    }
    %136 = wf.map %132 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%137: f64):
      %138 = math.absf %137 : f64
      wf.yield %138 : f64
    }
    %139 = wf.nrm2 %136 : tensor<?xf64>
    %140 = wf.map %132 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%141: f64):
      %142 = math.absf %141 : f64
      wf.yield %142 : f64
    }
    %143 = wf.nrm2 %140 : tensor<?xf64>
    %144 = arith.divf %139, %68 : f64
    %145 = math.sqrt %139 : f64
    %146 = math.sqrt %143 : f64
    %147 = arith.mulf %145, %146 : f64
    %148 = arith.maximumf %147, %45 : f64
    %149 = arith.bitcast %148 : f64 to i64
    %150 = arith.andi %149, %48 : i64
    %151 = arith.bitcast %150 : i64 to f64
    %152 = arith.divf %51, %151 : f64
    %153 = wf.map %132 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%154: f64):
      %155 = arith.mulf %152, %154 : f64
      wf.yield %155 : f64
    }
    %156 = wf.map %132 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%157: f64):
      %158 = arith.mulf %152, %157 : f64
      wf.yield %158 : f64
    }
    %159 = arith.cmpi eq, %116, %22 : i64
    %160 = arith.maximumf %122, %75 : f64
    %161 = arith.cmpf ole, %144, %160 : f64
    %162 = arith.cmpf olt, %144, %121 : f64
    %163 = arith.andi %162, %161 : i1
    %164 = arith.ori %159, %163 : i1
    %165 = wf.map %115, %119 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%166: f64, %167: f64):
      %168 = arith.select %164, %166, %167 : f64
      wf.yield %168 : f64
    }
    %169 = arith.select %164, %144, %120 : f64
    %170 = arith.select %164, %144, %121 : f64
    %171 = arith.select %159, %144, %122 : f64
    %172 = arith.divf %121, %81 : f64
    %173 = arith.cmpf olt, %144, %172 : f64
    %174 = arith.andi %164, %173 : i1
    %175 = arith.addi %123, %16 : i64
    %176 = arith.select %174, %22, %175 : i64
    %177 = math.isfinite %144 : f64
    %178 = arith.cmpi slt, %176, %79 : i64
    %179 = arith.andi %177, %178 : i1
    %180 = arith.cmpf ogt, %170, %75 : f64
    %181 = arith.andi %180, %179 : i1
    %182 = arith.cmpi slt, %117, %33 : i64
    %183 = arith.andi %181, %182 : i1
    %184 = arith.select %159, %75, %82 : f64
    %185 = arith.mulf %83, %144 : f64
    %186 = arith.maximumf %118, %185 : f64
    %187 = arith.maximumf %184, %186 : f64
    %188 = arith.subi %33, %117 : i64
    %189 = arith.select %183, %188, %22 : i64
    %190 = arith.mulf %152, %68 : f64
    %191 = arith.divf %51, %190 : f64
    %192 = tensor.splat %37[%4] : tensor<?xf64>
    %193 = wf.map %156 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%194: f64):
      %195 = math.absf %194 : f64
      wf.yield %195 : f64
    }
    %196 = wf.nrm2 %193 : tensor<?xf64>
    %197 = arith.minsi %20, %189 : i64
    %198 = arith.cmpi sgt, %197, %22 : i64
    %199 = arith.cmpf ogt, %144, %187 : f64
    %200 = arith.andi %198, %199 : i1
    %201, %202, %203, %204, %205, %206, %207, %208, %209, %210, %211 = scf.while (%212 = %200, %213 = %197, %214 = %144, %215 = %196, %216 = %156, %217 = %37, %218 = %189, %219 = %153, %220 = %192, %221 = %187, %222 = %124) : (i1, i64, f64, f64, tensor<?xf64>, f64, i64, tensor<?xf64>, tensor<?xf64>, f64, tensor<?x?xf64>) -> (i1, i64, f64, f64, tensor<?xf64>, f64, i64, tensor<?xf64>, tensor<?xf64>, f64, tensor<?x?xf64>) {
      scf.condition(%212) %212, %213, %214, %215, %216, %217, %218, %219, %220, %221, %222 : i1, i64, f64, f64, tensor<?xf64>, f64, i64, tensor<?xf64>, tensor<?xf64>, f64, tensor<?x?xf64>
    } do {
    ^bb0(%212: i1, %213: i64, %214: f64, %215: f64, %216: tensor<?xf64>, %217: f64, %218: i64, %219: tensor<?xf64>, %220: tensor<?xf64>, %221: f64, %222: tensor<?x?xf64>):
      %223 = arith.divf %221, %214 : f64
      %224 = tensor.generate %86 {
      ^bb0(%225: index):
        %226 = arith.index_cast %225 : index to i64
        tensor.yield %226 : i64
      } : tensor<?xi64>
      %227 = tensor.generate %86 {
      ^bb0(%228: index):
        %229 = arith.index_cast %228 : index to i64
        tensor.yield %229 : i64
      } : tensor<?xi64>
      %230 = tensor.empty(%86, %86) : tensor<?x?xi64>
      %231 = linalg.broadcast ins(%227 : tensor<?xi64>) outs(%230 : tensor<?x?xi64>) dimensions = [0]
      %232 = linalg.broadcast ins(%224 : tensor<?xi64>) outs(%230 : tensor<?x?xi64>) dimensions = [1]
      %233 = wf.map %231, %232 : tensor<?x?xi64>, tensor<?x?xi64> -> tensor<?x?xi64> {
      ^bb0(%234: i64, %235: i64):
        %236 = arith.subi %234, %235 : i64
        wf.yield %236 : i64
      }
      %237 = wf.map %233 : tensor<?x?xi64> -> tensor<?x?xi1> {
      ^bb0(%238: i64):
        %239 = arith.cmpi eq, %238, %22 : i64
        wf.yield %239 : i1
      }
      %240 = wf.map %237 : tensor<?x?xi1> -> tensor<?x?xf64> {
      ^bb0(%241: i1):
        %242 = arith.uitofp %241 : i1 to f64
        wf.yield %242 : f64
      }
      %243 = tensor.splat %37[%86, %86] : tensor<?x?xf64>
      %244, %245, %246, %247, %248, %249, %250 = scf.while (%251 = %0, %252 = %216, %253 = %22, %254 = %215, %255 = %243, %256 = %240, %257 = %222) : (i1, tensor<?xf64>, i64, f64, tensor<?x?xf64>, tensor<?x?xf64>, tensor<?x?xf64>) -> (i1, tensor<?xf64>, i64, f64, tensor<?x?xf64>, tensor<?x?xf64>, tensor<?x?xf64>) {
        scf.condition(%251) %251, %252, %253, %254, %255, %256, %257 : i1, tensor<?xf64>, i64, f64, tensor<?x?xf64>, tensor<?x?xf64>, tensor<?x?xf64>
      } do {
      ^bb0(%251: i1, %252: tensor<?xf64>, %253: i64, %254: f64, %255: tensor<?x?xf64>, %256: tensor<?x?xf64>, %257: tensor<?x?xf64>):
        %258 = arith.divf %51, %254 : f64
        %259 = wf.map %252 : tensor<?xf64> -> tensor<?xf64> {
        ^bb0(%260: f64):
          %261 = arith.mulf %258, %260 : f64
          wf.yield %261 : f64
        }
        %262 = arith.index_cast %253 : i64 to index
        %263 = arith.cmpi slt, %262, %3 : index
        %264 = arith.addi %262, %34 : index
        %265 = arith.cmpi slt, %35, %264 : index
        %266 = arith.andi %263, %265 : i1
        %267 = arith.select %266, %264, %262 : index
        %268 = tensor.insert_slice %259 into %257[%267, 0] [1, %4] [1, 1] : tensor<?xf64> into tensor<?x?xf64>
        %269 = wf.spmv %A, %259 : !wf.matrix<csr, f64, i32>, tensor<?xf64>
        %270 = arith.addi %253, %16 : i64
        %271 = arith.index_cast %270 : i64 to index
        %272 = arith.addi %271, %34 : index
        %273 = arith.cmpi slt, %271, %3 : index
        %274 = arith.minsi %271, %34 : index
        %275 = arith.select %273, %272, %274 : index
        %276 = arith.maxsi %275, %3 : index
        %277 = arith.minsi %276, %34 : index
        %278 = tensor.extract_slice %268[0, 0] [%277, %4] [1, 1] : tensor<?x?xf64> to tensor<?x?xf64>
        %279 = tensor.empty(%277, %4) : tensor<?x?xf64>
        %280 = linalg.broadcast ins(%269 : tensor<?xf64>) outs(%279 : tensor<?x?xf64>) dimensions = [0]
        %281 = wf.map %278, %280 : tensor<?x?xf64>, tensor<?x?xf64> -> tensor<?x?xf64> {
        ^bb0(%282: f64, %283: f64):
          %284 = arith.mulf %282, %283 : f64
          wf.yield %284 : f64
        }
        %285 = wf.reduce add %281 axes [1] : tensor<?x?xf64>
        %286 = linalg.broadcast ins(%285 : tensor<?xf64>) outs(%279 : tensor<?x?xf64>) dimensions = [1]
        %287 = wf.map %286, %278 : tensor<?x?xf64>, tensor<?x?xf64> -> tensor<?x?xf64> {
        ^bb0(%288: f64, %289: f64):
          %290 = arith.mulf %288, %289 : f64
          wf.yield %290 : f64
        }
        %291 = wf.reduce add %287 axes [0] : tensor<?x?xf64>
        %292 = wf.map %269, %291 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
        ^bb0(%293: f64, %294: f64):
          %295 = arith.subf %293, %294 : f64
          wf.yield %295 : f64
        }
        %296 = wf.map %292 : tensor<?xf64> -> tensor<?xf64> {
        ^bb0(%297: f64):
          %298 = math.absf %297 : f64
          wf.yield %298 : f64
        }
        %299 = wf.nrm2 %296 : tensor<?xf64>
        %300 = wf.reduce add %278 axes [0] : tensor<?x?xf64>
        %301 = wf.map %300, %292 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
        ^bb0(%302: f64, %303: f64):
          %304 = arith.mulf %302, %303 : f64
          wf.yield %304 : f64
        }
        %305 = wf.reduce add %301 : tensor<?xf64>
        %306 = math.absf %305 : f64
        %307 = arith.mulf %92, %299 : f64
        %308 = arith.cmpf ogt, %306, %307 : f64
        %309, %310, %311 = scf.if %308 -> (tensor<?xf64>, tensor<?xf64>, f64) {
          %312 = linalg.broadcast ins(%292 : tensor<?xf64>) outs(%279 : tensor<?x?xf64>) dimensions = [0]
          %313 = wf.map %278, %312 : tensor<?x?xf64>, tensor<?x?xf64> -> tensor<?x?xf64> {
          ^bb0(%314: f64, %315: f64):
            %316 = arith.mulf %314, %315 : f64
            wf.yield %316 : f64
          }
          %317 = wf.reduce add %313 axes [1] : tensor<?x?xf64>
          %318 = wf.map %285, %317 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%319: f64, %320: f64):
            %321 = arith.addf %319, %320 : f64
            wf.yield %321 : f64
          }
          %322 = linalg.broadcast ins(%317 : tensor<?xf64>) outs(%279 : tensor<?x?xf64>) dimensions = [1]
          %323 = wf.map %322, %278 : tensor<?x?xf64>, tensor<?x?xf64> -> tensor<?x?xf64> {
          ^bb0(%324: f64, %325: f64):
            %326 = arith.mulf %324, %325 : f64
            wf.yield %326 : f64
          }
          %327 = wf.reduce add %323 axes [0] : tensor<?x?xf64>
          %328 = wf.map %292, %327 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%329: f64, %330: f64):
            %331 = arith.subf %329, %330 : f64
            wf.yield %331 : f64
          }
          %332 = wf.map %328 : tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%333: f64):
            %334 = math.absf %333 : f64
            wf.yield %334 : f64
          }
          %335 = wf.nrm2 %332 : tensor<?xf64>
          %336 = tensor.empty(%34) : tensor<?xf64>
          %337 = tensor.insert_slice %318 into %336[0] [%277] [1] : tensor<?xf64> into tensor<?xf64>
          scf.yield %328, %337, %335 : tensor<?xf64>, tensor<?xf64>, f64
        } else {
          %338 = tensor.empty(%34) : tensor<?xf64>
          %339 = tensor.insert_slice %285 into %338[0] [%277] [1] : tensor<?xf64> into tensor<?xf64>
          scf.yield %292, %339, %299 : tensor<?xf64>, tensor<?xf64>, f64
        }
        %340 = tensor.extract_slice %310[0] [%277] [1] : tensor<?xf64> to tensor<?xf64>
        %341 = arith.addi %272, %85 : index
        %342 = arith.minsi %271, %86 : index
        %343 = arith.select %273, %341, %342 : index
        %344 = arith.maxsi %343, %3 : index
        %345 = arith.minsi %344, %86 : index
        %346 = arith.cmpi eq, %277, %345 : index
        cf.assert %346, "shapes (?, ?) and (?,) are not aligned"
        %347 = tensor.extract_slice %256[0, 0] [%86, %345] [1, 1] : tensor<?x?xf64> to tensor<?x?xf64>
        %348 = arith.minsi %345, %277 : index
        %349 = arith.cmpi eq, %345, %348 : index
        cf.assert %349, "could not broadcast one into the other with shapes (?, ?) (?, ?)"
        %350 = tensor.extract_slice %347[0, 0] [%86, %348] [1, 1] : tensor<?x?xf64> to tensor<?x?xf64>
        %351 = arith.cmpi eq, %277, %348 : index
        cf.assert %351, "could not broadcast one into the other with shapes (1, ?) (?, ?)"
        %352 = tensor.extract_slice %340[0] [%348] [1] : tensor<?xf64> to tensor<?xf64>
        %353 = tensor.empty(%86, %348) : tensor<?x?xf64>
        %354 = linalg.broadcast ins(%352 : tensor<?xf64>) outs(%353 : tensor<?x?xf64>) dimensions = [0]
        %355 = wf.map %350, %354 : tensor<?x?xf64>, tensor<?x?xf64> -> tensor<?x?xf64> {
        ^bb0(%356: f64, %357: f64):
          %358 = arith.mulf %356, %357 : f64
          wf.yield %358 : f64
        }
        %359 = wf.reduce add %355 axes [1] : tensor<?x?xf64>
        %360 = arith.addi %264, %85 : index
        %361 = arith.cmpi slt, %35, %360 : index
        %362 = arith.andi %263, %361 : i1
        %363 = arith.select %362, %360, %262 : index
        %364 = tensor.extract %359[%363] : tensor<?xf64>
        %365 = math.absf %364 : f64
        %366 = math.absf %365 : f64
        %367 = math.absf %311 : f64
        %368 = arith.maximumf %366, %367 : f64
        %369 = arith.minimumf %366, %367 : f64
        %370 = arith.cmpf oeq, %368, %37 : f64
        %371 = arith.divf %369, %368 : f64
        %372 = arith.mulf %371, %371 : f64
        %373 = arith.addf %51, %372 : f64
        %374 = math.sqrt %373 : f64
        %375 = arith.mulf %368, %374 : f64
        %376 = arith.select %370, %37, %375 : f64
        %377 = math.isinf %365 : f64
        %378 = math.isinf %311 : f64
        %379 = arith.ori %377, %378 : i1
        %380 = arith.select %379, %78, %376 : f64
        %381 = arith.divf %364, %380 : f64
        %382 = arith.divf %311, %380 : f64
        %383 = tensor.splat %380 : tensor<1xf64>
        %384 = tensor.insert_slice %383 into %359[%363] [1] [1] : tensor<1xf64> into tensor<?xf64>
        %385 = wf.map %384 : tensor<?xf64> -> tensor<?xf64> {
        ^bb0(%386: f64):
          %387 = math.absf %386 : f64
          wf.yield %387 : f64
        }
        %388 = wf.reduce max %385 : tensor<?xf64>
        %389 = arith.mulf %97, %388 : f64
        %390 = arith.cmpf ogt, %380, %389 : f64
        %391 = arith.cmpi slt, %35, %341 : index
        %392 = arith.andi %273, %391 : i1
        %393 = arith.select %392, %341, %271 : index
        %394 = arith.select %390, %270, %253 : i64
        %395, %396 = scf.if %390 -> (tensor<?x?xf64>, tensor<?x?xf64>) {
          %397 = tensor.insert_slice %384 into %255[0, %363] [%86, 1] [1, 1] : tensor<?xf64> into tensor<?x?xf64>
          %398 = tensor.extract_slice %256[%363, 0] [1, %86] [1, 1] : tensor<?x?xf64> to tensor<?xf64>
          %399 = wf.map %398 : tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%400: f64):
            %401 = arith.mulf %381, %400 : f64
            wf.yield %401 : f64
          }
          %402 = tensor.extract_slice %256[%393, 0] [1, %86] [1, 1] : tensor<?x?xf64> to tensor<?xf64>
          %403 = wf.map %402 : tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%404: f64):
            %405 = arith.mulf %382, %404 : f64
            wf.yield %405 : f64
          }
          %406 = wf.map %399, %403 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%407: f64, %408: f64):
            %409 = arith.addf %407, %408 : f64
            wf.yield %409 : f64
          }
          %410 = wf.map %402 : tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%411: f64):
            %412 = arith.mulf %381, %411 : f64
            wf.yield %412 : f64
          }
          %413 = wf.map %398 : tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%414: f64):
            %415 = arith.mulf %382, %414 : f64
            wf.yield %415 : f64
          }
          %416 = wf.map %410, %413 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%417: f64, %418: f64):
            %419 = arith.subf %417, %418 : f64
            wf.yield %419 : f64
          }
          %420 = tensor.insert_slice %406 into %256[%363, 0] [1, %86] [1, 1] : tensor<?xf64> into tensor<?x?xf64>
          %421 = tensor.insert_slice %416 into %420[%393, 0] [1, %86] [1, 1] : tensor<?xf64> into tensor<?x?xf64>
          scf.yield %421, %397 : tensor<?x?xf64>, tensor<?x?xf64>
        } else {
          scf.yield %256, %255 : tensor<?x?xf64>, tensor<?x?xf64>
        }
        %422 = arith.index_cast %394 : i64 to index
        %423 = arith.cmpi slt, %422, %3 : index
        %424 = arith.addi %422, %34 : index
        %425 = arith.addi %424, %85 : index
        %426 = arith.cmpi slt, %35, %425 : index
        %427 = arith.andi %423, %426 : i1
        %428 = arith.select %427, %425, %422 : index
        %429 = tensor.extract %395[%428, %3] : tensor<?x?xf64>
        %430 = math.absf %429 : f64
        %431 = arith.cmpf ogt, %430, %223 : f64
        %432 = arith.andi %390, %431 : i1
        %433 = arith.cmpi slt, %394, %213 : i64
        %434 = arith.andi %432, %433 : i1
        scf.yield %434, %309, %394, %311, %396, %395, %268 : i1, tensor<?xf64>, i64, f64, tensor<?x?xf64>, tensor<?x?xf64>, tensor<?x?xf64>
      }
      %435 = tensor.splat %37[%86] : tensor<?xf64>
      %436 = arith.subi %246, %16 : i64
      %437 = arith.index_cast %436 : i64 to index
      %438 = arith.subi %35, %437 : index
      %439 = arith.index_cast %438 : index to i64
      %440 = arith.subi %22, %439 : i64
      %441 = arith.subi %22, %440 : i64
      %442 = arith.subi %22, %441 : i64
      %443 = arith.cmpi sgt, %442, %22 : i64
      %444, %445, %446 = scf.while (%447 = %443, %448 = %22, %449 = %435) : (i1, i64, tensor<?xf64>) -> (i1, i64, tensor<?xf64>) {
        scf.condition(%447) %447, %448, %449 : i1, i64, tensor<?xf64>
      } do {
      ^bb0(%447: i1, %448: i64, %449: tensor<?xf64>):
        %450 = arith.index_cast %448 : i64 to index
        %451 = arith.muli %450, %35 : index
        %452 = arith.addi %437, %451 : index
        %453 = arith.cmpi slt, %452, %3 : index
        %454 = arith.addi %452, %34 : index
        %455 = arith.addi %454, %85 : index
        %456 = arith.cmpi slt, %35, %455 : index
        %457 = arith.andi %453, %456 : i1
        %458 = arith.select %457, %455, %452 : index
        %459 = tensor.extract %249[%458, %3] : tensor<?x?xf64>
        %460 = arith.mulf %215, %459 : f64
        %461 = tensor.extract_slice %248[%458, 0] [1, %86] [1, 1] : tensor<?x?xf64> to tensor<?xf64>
        %462 = wf.map %461, %449 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
        ^bb0(%463: f64, %464: f64):
          %465 = arith.mulf %463, %464 : f64
          wf.yield %465 : f64
        }
        %466 = wf.reduce add %462 : tensor<?xf64>
        %467 = arith.subf %460, %466 : f64
        %468 = tensor.extract %248[%458, %458] : tensor<?x?xf64>
        %469 = arith.divf %467, %468 : f64
        %470 = tensor.splat %469 : tensor<1xf64>
        %471 = tensor.insert_slice %470 into %449[%458] [1] [1] : tensor<1xf64> into tensor<?xf64>
        %472 = arith.addi %448, %16 : i64
        %473 = arith.cmpi slt, %472, %442 : i64
        scf.yield %473, %472, %471 : i1, i64, tensor<?xf64>
      }
      %474 = arith.index_cast %246 : i64 to index
      %475 = arith.addi %474, %34 : index
      %476 = arith.addi %475, %85 : index
      %477 = arith.cmpi slt, %474, %3 : index
      %478 = arith.minsi %474, %86 : index
      %479 = arith.select %477, %476, %478 : index
      %480 = arith.maxsi %479, %3 : index
      %481 = arith.minsi %480, %86 : index
      %482 = tensor.extract_slice %446[0] [%481] [1] : tensor<?xf64> to tensor<?xf64>
      %483 = arith.minsi %474, %34 : index
      %484 = arith.select %477, %475, %483 : index
      %485 = arith.maxsi %484, %3 : index
      %486 = arith.minsi %485, %34 : index
      %487 = arith.cmpi eq, %481, %486 : index
      cf.assert %487, "shapes (?,) and (?, ?) are not aligned"
      %488 = tensor.extract_slice %250[0, 0] [%486, %4] [1, 1] : tensor<?x?xf64> to tensor<?x?xf64>
      %489 = arith.minsi %481, %486 : index
      %490 = arith.cmpi eq, %481, %489 : index
      cf.assert %490, "could not broadcast one into the other with shapes (?, 1) (?, ?)"
      %491 = tensor.extract_slice %482[0] [%489] [1] : tensor<?xf64> to tensor<?xf64>
      %492 = tensor.empty(%489, %4) : tensor<?x?xf64>
      %493 = linalg.broadcast ins(%491 : tensor<?xf64>) outs(%492 : tensor<?x?xf64>) dimensions = [1]
      %494 = arith.cmpi eq, %486, %489 : index
      cf.assert %494, "could not broadcast one into the other with shapes (?, ?) (?, ?)"
      %495 = tensor.extract_slice %488[0, 0] [%489, %4] [1, 1] : tensor<?x?xf64> to tensor<?x?xf64>
      %496 = wf.map %493, %495 : tensor<?x?xf64>, tensor<?x?xf64> -> tensor<?x?xf64> {
      ^bb0(%497: f64, %498: f64):
        %499 = arith.mulf %497, %498 : f64
        wf.yield %499 : f64
      }
      %500 = wf.reduce add %496 axes [0] : tensor<?x?xf64>
      %501 = wf.map %248 : tensor<?x?xf64> -> tensor<?x?xf64> {
      ^bb0(%502: f64):
        %503 = math.absf %502 : f64
        wf.yield %503 : f64
      }
      %504 = wf.reduce max %501 : tensor<?x?xf64>
      %505 = wf.spmv %A, %500 : !wf.matrix<csr, f64, i32>, tensor<?xf64>
      %506 = wf.map %219, %505 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%507: f64, %508: f64):
        %509 = arith.subf %507, %508 : f64
        wf.yield %509 : f64
      }
      %510 = arith.maximumf %217, %504 : f64
      %511 = wf.map %500 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%512: f64):
        %513 = math.absf %512 : f64
        wf.yield %513 : f64
      }
      %514 = wf.nrm2 %511 : tensor<?xf64>
      %515 = arith.mulf %510, %514 : f64
      %516 = arith.mulf %98, %215 : f64
      %517 = arith.addf %515, %516 : f64
      %518 = arith.mulf %99, %517 : f64
      %519 = wf.map %506 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%520: f64):
        %521 = math.absf %520 : f64
        wf.yield %521 : f64
      }
      %522 = wf.nrm2 %519 : tensor<?xf64>
      %523 = arith.mulf %100, %215 : f64
      %524 = arith.minimumf %518, %523 : f64
      %525 = arith.subf %215, %524 : f64
      %526 = arith.cmpf olt, %522, %525 : f64
      %527 = wf.map %220, %500 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%528: f64, %529: f64):
        %530 = arith.addf %528, %529 : f64
        wf.yield %530 : f64
      }
      %531 = wf.map %527, %220 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%532: f64, %533: f64):
        %534 = arith.select %526, %532, %533 : f64
        wf.yield %534 : f64
      }
      %535 = wf.map %506, %219 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%536: f64, %537: f64):
        %538 = arith.select %526, %536, %537 : f64
        wf.yield %538 : f64
      }
      %539 = wf.map %506, %216 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%540: f64, %541: f64):
        %542 = arith.select %526, %540, %541 : f64
        wf.yield %542 : f64
      }
      %543 = wf.map %535 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%544: f64):
        %545 = arith.mulf %544, %544 : f64
        wf.yield %545 : f64
      }
      %546 = wf.reduce add %543 : tensor<?xf64>
      %547 = math.sqrt %546 : f64
      %548 = arith.mulf %191, %547 : f64
      %549 = wf.map %539 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%550: f64):
        %551 = math.absf %550 : f64
        wf.yield %551 : f64
      }
      %552 = wf.nrm2 %549 : tensor<?xf64>
      %553 = arith.cmpi slt, %246, %213 : i64
      %554 = arith.divf %221, %98 : f64
      %555 = arith.select %553, %554, %221 : f64
      %556 = arith.subi %218, %246 : i64
      %557 = arith.floordivsi %246, %80 : i64
      %558 = arith.select %526, %20, %557 : i64
      %559 = arith.minsi %558, %556 : i64
      %560 = arith.cmpi sgt, %559, %22 : i64
      %561 = arith.cmpf ogt, %548, %187 : f64
      %562 = arith.andi %560, %561 : i1
      scf.yield %562, %559, %548, %552, %539, %510, %556, %535, %531, %555, %250 : i1, i64, f64, f64, tensor<?xf64>, f64, i64, tensor<?xf64>, tensor<?xf64>, f64, tensor<?x?xf64>
    }
    %563 = arith.divf %51, %152 : f64
    %564 = wf.map %209 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%565: f64):
      %566 = arith.mulf %565, %563 : f64
      wf.yield %566 : f64
    }
    %567 = wf.map %564 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%568: f64):
      %569 = arith.mulf %568, %101 : f64
      wf.yield %569 : f64
    }
    %570 = wf.map %115, %567 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%571: f64, %572: f64):
      %573 = arith.addf %571, %572 : f64
      wf.yield %573 : f64
    }
    %574 = wf.map %570 : tensor<?xf64> -> tensor<?xi1> {
    ^bb0(%575: f64):
      %576 = math.isfinite %575 : f64
      wf.yield %576 : i1
    }
    %577 = wf.map %574, %570, %115 : tensor<?xi1>, tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%578: i1, %579: f64, %580: f64):
      %581 = arith.select %578, %579, %580 : f64
      wf.yield %581 : f64
    }
    %582 = wf.map %115, %577 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%583: f64, %584: f64):
      wf.yield %584 : f64
    }
    %585 = arith.divf %144, %98 : f64
    %586 = arith.cmpf olt, %203, %585 : f64
    %587 = arith.andi %84, %586 : i1
    %588 = arith.mulf %81, %203 : f64
    %589 = arith.select %587, %588, %37 : f64
    %590 = arith.subi %189, %207 : i64
    %591 = arith.addi %116, %16 : i64
    %592 = arith.addi %117, %590 : i64
    scf.yield %183, %582, %591, %592, %589, %165, %169, %170, %171, %176, %211 : i1, tensor<?xf64>, i64, i64, f64, tensor<?xf64>, f64, f64, f64, i64, tensor<?x?xf64>
  }
  return %108, %106, %109 : tensor<?xf64>, i64, f64
}

func.func @gmres_csr_f32(%A: !wf.matrix<csr, f32, i32>, %b: tensor<?xf32>, %x0: tensor<?xf32>, %rtol: f32, %max_cycles: i64, %restart: i64) -> (tensor<?xf32> {wf.may_alias = [2]}, i64, f32) {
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
  %16 = arith.constant 1 : i64
  %17 = arith.cmpi slt, %restart, %16 : i64
  %18 = arith.xori %17, %0 : i1
  cf.assert %18, "restart must be at least 1"
  %19 = arith.maxsi %6, %16 : i64
  %20 = arith.minsi %restart, %19 : i64
  %21 = arith.constant 9223372036854775807 : i64
  %22 = arith.constant 0 : i64
  %23 = arith.cmpi eq, %20, %22 : i64
  %24 = arith.constant -1 : i64
  %25 = arith.cmpi eq, %20, %24 : i64
  %26 = arith.ori %23, %25 : i1
  %27 = arith.select %26, %16, %20 : i64
  %28 = arith.floordivsi %21, %27 : i64
  %29 = arith.constant -9223372036854775807 : i64
  %30 = arith.select %25, %29, %28 : i64
  %31 = arith.select %23, %22, %30 : i64
  %32 = arith.minsi %max_cycles, %31 : i64
  %33 = arith.muli %20, %32 : i64
  %34 = arith.index_cast %20 : i64 to index
  %35 = arith.constant -1 : index
  %36 = arith.cmpi slt, %35, %34 : index
  cf.assert %36, "negative dimensions are not allowed"
  %37 = arith.constant 0.0 : f64
  %38 = arith.constant 0.0 : f32
  %39 = tensor.splat %38[%34, %4] : tensor<?x?xf32>
  %40 = wf.map %b : tensor<?xf32> -> tensor<?xf32> {
  ^bb0(%41: f32):
    %42 = math.absf %41 : f32
    wf.yield %42 : f32
  }
  %43 = wf.reduce max %40 : tensor<?xf32>
  %44 = arith.maximumf %38, %43 : f32
  %45 = arith.extf %44 : f32 to f64
  %46 = math.sqrt %45 : f64
  %47 = arith.constant 2.2250738585072014e-308 : f64
  %48 = arith.maximumf %46, %47 : f64
  %49 = arith.bitcast %48 : f64 to i64
  %50 = arith.constant 9218868437227405312 : i64
  %51 = arith.andi %49, %50 : i64
  %52 = arith.bitcast %51 : i64 to f64
  %53 = arith.constant 1.0 : f64
  %54 = arith.divf %53, %52 : f64
  %55 = arith.maximumf %45, %47 : f64
  %56 = arith.bitcast %55 : f64 to i64
  %57 = arith.andi %56, %50 : i64
  %58 = arith.bitcast %57 : i64 to f64
  %59 = arith.divf %53, %58 : f64
  %60 = wf.map %b : tensor<?xf32> -> tensor<?xf64> {
  ^bb0(%61: f32):
    %62 = arith.extf %61 : f32 to f64
    wf.yield %62 : f64
  }
  %63 = wf.map %60 : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%64: f64):
    %65 = arith.mulf %59, %64 : f64
    wf.yield %65 : f64
  }
  %66 = wf.map %63 : tensor<?xf64> -> tensor<?xf64> {
  ^bb0(%67: f64):
    %68 = arith.mulf %67, %67 : f64
    wf.yield %68 : f64
  }
  %69 = wf.reduce add %66 : tensor<?xf64>
  %70 = math.sqrt %69 : f64
  %71 = arith.divf %54, %59 : f64
  %72 = arith.mulf %70, %71 : f64
  %73 = arith.maximumf %72, %47 : f64
  %74 = arith.cmpf oeq, %45, %37 : f64
  %75 = wf.map %x0 : tensor<?xf32> -> tensor<?xf32> {
  ^bb0(%76: f32):
    %77 = arith.select %74, %38, %76 : f32
    wf.yield %77 : f32
  }
  %78 = arith.mulf %54, %37 : f64
  %79 = arith.divf %78, %73 : f64
  %80 = arith.extf %rtol : f32 to f64
  %81 = arith.maximumf %80, %79 : f64
  %82 = arith.cmpi eq, %2, %5 : index
  cf.assert %82, "shapes (?, ?) and (?,) are not aligned"
  %83 = arith.cmpi eq, %1, %4 : index
  cf.assert %83, "operands could not be broadcast together with shapes (?,) (?,)"
  %84 = arith.constant 0x7FF0000000000000 : f64
  %85 = arith.constant 4 : i64
  %86 = arith.constant 2 : i64
  %87 = arith.constant 2.0 : f64
  %88 = arith.divf %81, %87 : f64
  %89 = arith.constant 9.5367431640625e-07 : f64
  %90 = arith.constant false
  %91 = arith.constant 1 : index
  %92 = arith.addi %34, %91 : index
  %93 = arith.cmpi slt, %35, %92 : index
  cf.assert %93, "negative dimensions are not allowed"
  %94 = arith.cmpi slt, %3, %34 : index
  cf.assert %94, "index 0 is out of bounds for axis 0"
  %95 = arith.cmpi eq, %2, %4 : index
  cf.assert %95, "shapes (?, ?) and (?,) are not aligned"
  %96 = arith.minsi %91, %34 : index
  %97 = arith.maxsi %96, %3 : index
  %98 = arith.constant 0.00034526698300124393 : f64
  %99 = arith.minsi %91, %92 : index
  %100 = arith.maxsi %99, %3 : index
  %101 = arith.cmpi eq, %97, %100 : index
  cf.assert %101, "shapes (?, ?) and (?,) are not aligned"
  %102 = arith.cmpi slt, %3, %92 : index
  cf.assert %102, "index 0 is out of bounds for axis 0"
  %103 = arith.constant 4.76837158203125e-07 : f64
  %104 = arith.constant 4.0 : f64
  %105 = arith.constant 1.1920928955078125e-07 : f64
  %106 = arith.constant 0.99 : f64
  %107 = arith.divf %53, %54 : f64
  %108 = arith.cmpi eq, %4, %5 : index
  cf.assert %108, "operands could not be broadcast together with shapes (?,) (?,)"
  %109, %110, %111, %112, %113, %114, %115, %116, %117, %118, %119 = scf.while (%120 = %0, %121 = %75, %122 = %22, %123 = %22, %124 = %37, %125 = %75, %126 = %84, %127 = %84, %128 = %84, %129 = %22, %130 = %39) : (i1, tensor<?xf32>, i64, i64, f64, tensor<?xf32>, f64, f64, f64, i64, tensor<?x?xf32>) -> (i1, tensor<?xf32>, i64, i64, f64, tensor<?xf32>, f64, f64, f64, i64, tensor<?x?xf32>) {
    scf.condition(%120) %120, %121, %122, %123, %124, %125, %126, %127, %128, %129, %130 : i1, tensor<?xf32>, i64, i64, f64, tensor<?xf32>, f64, f64, f64, i64, tensor<?x?xf32>
  } do {
  ^bb0(%120: i1, %121: tensor<?xf32>, %122: i64, %123: i64, %124: f64, %125: tensor<?xf32>, %126: f64, %127: f64, %128: f64, %129: i64, %130: tensor<?x?xf32>):
    %131 = wf.map %b : tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%132: f32):
      %133 = arith.extf %132 : f32 to f64
      wf.yield %133 : f64
    }
    %134 = wf.map %131 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%135: f64):
      %136 = arith.mulf %54, %135 : f64
      wf.yield %136 : f64
    }
    %137 = wf.map %121 : tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%138: f32):
      %139 = arith.extf %138 : f32 to f64
      wf.yield %139 : f64
    }
    %140 = wf.map %137 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%141: f64):
      %142 = arith.mulf %54, %141 : f64
      wf.yield %142 : f64
    }
    %143 = wf.spmv %A, %140 : !wf.matrix<csr, f32, i32>, tensor<?xf64>
    %144 = wf.map %134, %143 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%145: f64, %146: f64):
      %147 = arith.subf %145, %146 : f64
      wf.yield %147 : f64
    }
    %148 = wf.map %144 : tensor<?xf64> -> tensor<?xf32> {
    ^bb0(%149: f64):
      %150 = arith.truncf %149 : f64 to f32
      wf.yield %150 : f32
    }
    %151 = wf.map %144 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%152: f64):
      %153 = math.absf %152 : f64
      wf.yield %153 : f64
    }
    %154 = wf.nrm2 %151 : tensor<?xf64>
    %155 = wf.map %148 : tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%156: f32):
      %157 = math.absf %156 : f32
      wf.yield %157 : f32
    }
    %158 = wf.nrm2 %155 : tensor<?xf32>
    %159 = arith.extf %158 : f32 to f64
    %160 = arith.divf %154, %73 : f64
    %161 = math.sqrt %154 : f64
    %162 = math.sqrt %159 : f64
    %163 = arith.mulf %161, %162 : f64
    %164 = arith.maximumf %163, %47 : f64
    %165 = arith.bitcast %164 : f64 to i64
    %166 = arith.andi %165, %50 : i64
    %167 = arith.bitcast %166 : i64 to f64
    %168 = arith.divf %53, %167 : f64
    %169 = arith.truncf %168 : f64 to f32
    %170 = wf.map %148 : tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%171: f32):
      %172 = arith.mulf %169, %171 : f32
      wf.yield %172 : f32
    }
    %173 = wf.map %148 : tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%174: f32):
      %175 = arith.mulf %169, %174 : f32
      wf.yield %175 : f32
    }
    %176 = arith.cmpi eq, %122, %22 : i64
    %177 = arith.maximumf %128, %81 : f64
    %178 = arith.cmpf ole, %160, %177 : f64
    %179 = arith.cmpf olt, %160, %127 : f64
    %180 = arith.andi %179, %178 : i1
    %181 = arith.ori %176, %180 : i1
    %182 = wf.map %121, %125 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%183: f32, %184: f32):
      %185 = arith.select %181, %183, %184 : f32
      wf.yield %185 : f32
    }
    %186 = arith.select %181, %160, %126 : f64
    %187 = arith.select %181, %160, %127 : f64
    %188 = arith.select %176, %160, %128 : f64
    %189 = arith.divf %127, %87 : f64
    %190 = arith.cmpf olt, %160, %189 : f64
    %191 = arith.andi %181, %190 : i1
    %192 = arith.addi %129, %16 : i64
    %193 = arith.select %191, %22, %192 : i64
    %194 = math.isfinite %160 : f64
    %195 = arith.cmpi slt, %193, %85 : i64
    %196 = arith.andi %194, %195 : i1
    %197 = arith.cmpf ogt, %187, %81 : f64
    %198 = arith.andi %197, %196 : i1
    %199 = arith.cmpi slt, %123, %33 : i64
    %200 = arith.andi %198, %199 : i1
    %201 = arith.select %176, %81, %88 : f64
    %202 = arith.mulf %89, %160 : f64
    %203 = arith.maximumf %124, %202 : f64
    %204 = arith.maximumf %201, %203 : f64
    %205 = arith.subi %33, %123 : i64
    %206 = arith.select %200, %205, %22 : i64
    %207 = arith.mulf %168, %73 : f64
    %208 = arith.divf %53, %207 : f64
    %209 = tensor.splat %38[%4] : tensor<?xf32>
    %210 = wf.map %173 : tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%211: f32):
      %212 = math.absf %211 : f32
      wf.yield %212 : f32
    }
    %213 = wf.nrm2 %210 : tensor<?xf32>
    %214 = arith.extf %213 : f32 to f64
    %215 = arith.minsi %20, %206 : i64
    %216 = arith.cmpi sgt, %215, %22 : i64
    %217 = arith.cmpf ogt, %160, %204 : f64
    %218 = arith.andi %216, %217 : i1
    %219, %220, %221, %222, %223, %224, %225, %226, %227, %228, %229 = scf.while (%230 = %218, %231 = %215, %232 = %160, %233 = %214, %234 = %173, %235 = %37, %236 = %206, %237 = %170, %238 = %209, %239 = %204, %240 = %130) : (i1, i64, f64, f64, tensor<?xf32>, f64, i64, tensor<?xf32>, tensor<?xf32>, f64, tensor<?x?xf32>) -> (i1, i64, f64, f64, tensor<?xf32>, f64, i64, tensor<?xf32>, tensor<?xf32>, f64, tensor<?x?xf32>) {
      scf.condition(%230) %230, %231, %232, %233, %234, %235, %236, %237, %238, %239, %240 : i1, i64, f64, f64, tensor<?xf32>, f64, i64, tensor<?xf32>, tensor<?xf32>, f64, tensor<?x?xf32>
    } do {
    ^bb0(%230: i1, %231: i64, %232: f64, %233: f64, %234: tensor<?xf32>, %235: f64, %236: i64, %237: tensor<?xf32>, %238: tensor<?xf32>, %239: f64, %240: tensor<?x?xf32>):
      %241 = arith.divf %239, %232 : f64
      %242 = tensor.generate %92 {
      ^bb0(%243: index):
        %244 = arith.index_cast %243 : index to i64
        tensor.yield %244 : i64
      } : tensor<?xi64>
      %245 = tensor.generate %92 {
      ^bb0(%246: index):
        %247 = arith.index_cast %246 : index to i64
        tensor.yield %247 : i64
      } : tensor<?xi64>
      %248 = tensor.empty(%92, %92) : tensor<?x?xi64>
      %249 = linalg.broadcast ins(%245 : tensor<?xi64>) outs(%248 : tensor<?x?xi64>) dimensions = [0]
      %250 = linalg.broadcast ins(%242 : tensor<?xi64>) outs(%248 : tensor<?x?xi64>) dimensions = [1]
      %251 = wf.map %249, %250 : tensor<?x?xi64>, tensor<?x?xi64> -> tensor<?x?xi64> {
      ^bb0(%252: i64, %253: i64):
        %254 = arith.subi %252, %253 : i64
        wf.yield %254 : i64
      }
      %255 = wf.map %251 : tensor<?x?xi64> -> tensor<?x?xi1> {
      ^bb0(%256: i64):
        %257 = arith.cmpi eq, %256, %22 : i64
        wf.yield %257 : i1
      }
      %258 = wf.map %255 : tensor<?x?xi1> -> tensor<?x?xf64> {
      ^bb0(%259: i1):
        %260 = arith.uitofp %259 : i1 to f64
        wf.yield %260 : f64
      }
      %261 = tensor.splat %37[%92, %92] : tensor<?x?xf64>
      %262, %263, %264, %265, %266, %267, %268 = scf.while (%269 = %0, %270 = %234, %271 = %22, %272 = %233, %273 = %261, %274 = %258, %275 = %240) : (i1, tensor<?xf32>, i64, f64, tensor<?x?xf64>, tensor<?x?xf64>, tensor<?x?xf32>) -> (i1, tensor<?xf32>, i64, f64, tensor<?x?xf64>, tensor<?x?xf64>, tensor<?x?xf32>) {
        scf.condition(%269) %269, %270, %271, %272, %273, %274, %275 : i1, tensor<?xf32>, i64, f64, tensor<?x?xf64>, tensor<?x?xf64>, tensor<?x?xf32>
      } do {
      ^bb0(%269: i1, %270: tensor<?xf32>, %271: i64, %272: f64, %273: tensor<?x?xf64>, %274: tensor<?x?xf64>, %275: tensor<?x?xf32>):
        %276 = arith.divf %53, %272 : f64
        %277 = arith.truncf %276 : f64 to f32
        %278 = wf.map %270 : tensor<?xf32> -> tensor<?xf32> {
        ^bb0(%279: f32):
          %280 = arith.mulf %277, %279 : f32
          wf.yield %280 : f32
        }
        %281 = arith.index_cast %271 : i64 to index
        %282 = arith.cmpi slt, %281, %3 : index
        %283 = arith.addi %281, %34 : index
        %284 = arith.cmpi slt, %35, %283 : index
        %285 = arith.andi %282, %284 : i1
        %286 = arith.select %285, %283, %281 : index
        %287 = tensor.insert_slice %278 into %275[%286, 0] [1, %4] [1, 1] : tensor<?xf32> into tensor<?x?xf32>
        %288 = wf.spmv %A, %278 : !wf.matrix<csr, f32, i32>, tensor<?xf32>
        %289 = arith.addi %271, %16 : i64
        %290 = arith.index_cast %289 : i64 to index
        %291 = arith.addi %290, %34 : index
        %292 = arith.cmpi slt, %290, %3 : index
        %293 = arith.minsi %290, %34 : index
        %294 = arith.select %292, %291, %293 : index
        %295 = arith.maxsi %294, %3 : index
        %296 = arith.minsi %295, %34 : index
        %297 = tensor.extract_slice %287[0, 0] [%296, %4] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
        %298 = tensor.empty(%296, %4) : tensor<?x?xf32>
        %299 = linalg.broadcast ins(%288 : tensor<?xf32>) outs(%298 : tensor<?x?xf32>) dimensions = [0]
        %300 = wf.map %297, %299 : tensor<?x?xf32>, tensor<?x?xf32> -> tensor<?x?xf32> {
        ^bb0(%301: f32, %302: f32):
          %303 = arith.mulf %301, %302 : f32
          wf.yield %303 : f32
        }
        %304 = wf.reduce add %300 axes [1] : tensor<?x?xf32>
        %305 = linalg.broadcast ins(%304 : tensor<?xf32>) outs(%298 : tensor<?x?xf32>) dimensions = [1]
        %306 = wf.map %305, %297 : tensor<?x?xf32>, tensor<?x?xf32> -> tensor<?x?xf32> {
        ^bb0(%307: f32, %308: f32):
          %309 = arith.mulf %307, %308 : f32
          wf.yield %309 : f32
        }
        %310 = wf.reduce add %306 axes [0] : tensor<?x?xf32>
        %311 = wf.map %288, %310 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
        ^bb0(%312: f32, %313: f32):
          %314 = arith.subf %312, %313 : f32
          wf.yield %314 : f32
        }
        %315 = wf.map %311 : tensor<?xf32> -> tensor<?xf32> {
        ^bb0(%316: f32):
          %317 = math.absf %316 : f32
          wf.yield %317 : f32
        }
        %318 = wf.nrm2 %315 : tensor<?xf32>
        %319 = arith.extf %318 : f32 to f64
        %320 = wf.reduce add %297 axes [0] : tensor<?x?xf32>
        %321 = wf.map %320, %311 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf64> {
        ^bb0(%322: f32, %323: f32):
          %324 = arith.extf %322 : f32 to f64
          %325 = arith.extf %323 : f32 to f64
          %326 = arith.mulf %324, %325 : f64
          wf.yield %326 : f64
        }
        %327 = wf.reduce add %321 : tensor<?xf64>
        %328 = math.absf %327 : f64
        %329 = arith.mulf %98, %319 : f64
        %330 = arith.cmpf ogt, %328, %329 : f64
        %331, %332, %333 = scf.if %330 -> (tensor<?xf32>, tensor<?xf32>, f64) {
          %334 = linalg.broadcast ins(%311 : tensor<?xf32>) outs(%298 : tensor<?x?xf32>) dimensions = [0]
          %335 = wf.map %297, %334 : tensor<?x?xf32>, tensor<?x?xf32> -> tensor<?x?xf32> {
          ^bb0(%336: f32, %337: f32):
            %338 = arith.mulf %336, %337 : f32
            wf.yield %338 : f32
          }
          %339 = wf.reduce add %335 axes [1] : tensor<?x?xf32>
          %340 = wf.map %304, %339 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
          ^bb0(%341: f32, %342: f32):
            %343 = arith.addf %341, %342 : f32
            wf.yield %343 : f32
          }
          %344 = linalg.broadcast ins(%339 : tensor<?xf32>) outs(%298 : tensor<?x?xf32>) dimensions = [1]
          %345 = wf.map %344, %297 : tensor<?x?xf32>, tensor<?x?xf32> -> tensor<?x?xf32> {
          ^bb0(%346: f32, %347: f32):
            %348 = arith.mulf %346, %347 : f32
            wf.yield %348 : f32
          }
          %349 = wf.reduce add %345 axes [0] : tensor<?x?xf32>
          %350 = wf.map %311, %349 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
          ^bb0(%351: f32, %352: f32):
            %353 = arith.subf %351, %352 : f32
            wf.yield %353 : f32
          }
          %354 = wf.map %350 : tensor<?xf32> -> tensor<?xf32> {
          ^bb0(%355: f32):
            %356 = math.absf %355 : f32
            wf.yield %356 : f32
          }
          %357 = wf.nrm2 %354 : tensor<?xf32>
          %358 = arith.extf %357 : f32 to f64
          %359 = tensor.empty(%34) : tensor<?xf32>
          %360 = tensor.insert_slice %340 into %359[0] [%296] [1] : tensor<?xf32> into tensor<?xf32>
          scf.yield %350, %360, %358 : tensor<?xf32>, tensor<?xf32>, f64
        } else {
          %361 = tensor.empty(%34) : tensor<?xf32>
          %362 = tensor.insert_slice %304 into %361[0] [%296] [1] : tensor<?xf32> into tensor<?xf32>
          scf.yield %311, %362, %319 : tensor<?xf32>, tensor<?xf32>, f64
        }
        %363 = tensor.extract_slice %332[0] [%296] [1] : tensor<?xf32> to tensor<?xf32>
        %364 = arith.addi %291, %91 : index
        %365 = arith.minsi %290, %92 : index
        %366 = arith.select %292, %364, %365 : index
        %367 = arith.maxsi %366, %3 : index
        %368 = arith.minsi %367, %92 : index
        %369 = arith.cmpi eq, %296, %368 : index
        cf.assert %369, "shapes (?, ?) and (?,) are not aligned"
        %370 = tensor.extract_slice %274[0, 0] [%92, %368] [1, 1] : tensor<?x?xf64> to tensor<?x?xf64>
        %371 = arith.minsi %368, %296 : index
        %372 = arith.cmpi eq, %368, %371 : index
        cf.assert %372, "could not broadcast one into the other with shapes (?, ?) (?, ?)"
        %373 = tensor.extract_slice %370[0, 0] [%92, %371] [1, 1] : tensor<?x?xf64> to tensor<?x?xf64>
        %374 = arith.cmpi eq, %296, %371 : index
        cf.assert %374, "could not broadcast one into the other with shapes (1, ?) (?, ?)"
        %375 = tensor.extract_slice %363[0] [%371] [1] : tensor<?xf32> to tensor<?xf32>
        %376 = tensor.empty(%92, %371) : tensor<?x?xf32>
        %377 = linalg.broadcast ins(%375 : tensor<?xf32>) outs(%376 : tensor<?x?xf32>) dimensions = [0]
        %378 = wf.map %373, %377 : tensor<?x?xf64>, tensor<?x?xf32> -> tensor<?x?xf64> {
        ^bb0(%379: f64, %380: f32):
          %381 = arith.extf %380 : f32 to f64
          %382 = arith.mulf %379, %381 : f64
          wf.yield %382 : f64
        }
        %383 = wf.reduce add %378 axes [1] : tensor<?x?xf64>
        %384 = arith.addi %283, %91 : index
        %385 = arith.cmpi slt, %35, %384 : index
        %386 = arith.andi %282, %385 : i1
        %387 = arith.select %386, %384, %281 : index
        %388 = tensor.extract %383[%387] : tensor<?xf64>
        %389 = math.absf %388 : f64
        %390 = math.absf %389 : f64
        %391 = math.absf %333 : f64
        %392 = arith.maximumf %390, %391 : f64
        %393 = arith.minimumf %390, %391 : f64
        %394 = arith.cmpf oeq, %392, %37 : f64
        %395 = arith.divf %393, %392 : f64
        %396 = arith.mulf %395, %395 : f64
        %397 = arith.addf %53, %396 : f64
        %398 = math.sqrt %397 : f64
        %399 = arith.mulf %392, %398 : f64
        %400 = arith.select %394, %37, %399 : f64
        %401 = math.isinf %389 : f64
        %402 = math.isinf %333 : f64
        %403 = arith.ori %401, %402 : i1
        %404 = arith.select %403, %84, %400 : f64
        %405 = arith.divf %388, %404 : f64
        %406 = arith.divf %333, %404 : f64
        %407 = tensor.splat %404 : tensor<1xf64>
        %408 = tensor.insert_slice %407 into %383[%387] [1] [1] : tensor<1xf64> into tensor<?xf64>
        %409 = wf.map %408 : tensor<?xf64> -> tensor<?xf64> {
        ^bb0(%410: f64):
          %411 = math.absf %410 : f64
          wf.yield %411 : f64
        }
        %412 = wf.reduce max %409 : tensor<?xf64>
        %413 = arith.mulf %103, %412 : f64
        %414 = arith.cmpf ogt, %404, %413 : f64
        %415 = arith.cmpi slt, %35, %364 : index
        %416 = arith.andi %292, %415 : i1
        %417 = arith.select %416, %364, %290 : index
        %418 = arith.select %414, %289, %271 : i64
        %419, %420 = scf.if %414 -> (tensor<?x?xf64>, tensor<?x?xf64>) {
          %421 = tensor.insert_slice %408 into %273[0, %387] [%92, 1] [1, 1] : tensor<?xf64> into tensor<?x?xf64>
          %422 = tensor.extract_slice %274[%387, 0] [1, %92] [1, 1] : tensor<?x?xf64> to tensor<?xf64>
          %423 = wf.map %422 : tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%424: f64):
            %425 = arith.mulf %405, %424 : f64
            wf.yield %425 : f64
          }
          %426 = tensor.extract_slice %274[%417, 0] [1, %92] [1, 1] : tensor<?x?xf64> to tensor<?xf64>
          %427 = wf.map %426 : tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%428: f64):
            %429 = arith.mulf %406, %428 : f64
            wf.yield %429 : f64
          }
          %430 = wf.map %423, %427 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%431: f64, %432: f64):
            %433 = arith.addf %431, %432 : f64
            wf.yield %433 : f64
          }
          %434 = wf.map %426 : tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%435: f64):
            %436 = arith.mulf %405, %435 : f64
            wf.yield %436 : f64
          }
          %437 = wf.map %422 : tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%438: f64):
            %439 = arith.mulf %406, %438 : f64
            wf.yield %439 : f64
          }
          %440 = wf.map %434, %437 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%441: f64, %442: f64):
            %443 = arith.subf %441, %442 : f64
            wf.yield %443 : f64
          }
          %444 = tensor.insert_slice %430 into %274[%387, 0] [1, %92] [1, 1] : tensor<?xf64> into tensor<?x?xf64>
          %445 = tensor.insert_slice %440 into %444[%417, 0] [1, %92] [1, 1] : tensor<?xf64> into tensor<?x?xf64>
          scf.yield %445, %421 : tensor<?x?xf64>, tensor<?x?xf64>
        } else {
          scf.yield %274, %273 : tensor<?x?xf64>, tensor<?x?xf64>
        }
        %446 = arith.index_cast %418 : i64 to index
        %447 = arith.cmpi slt, %446, %3 : index
        %448 = arith.addi %446, %34 : index
        %449 = arith.addi %448, %91 : index
        %450 = arith.cmpi slt, %35, %449 : index
        %451 = arith.andi %447, %450 : i1
        %452 = arith.select %451, %449, %446 : index
        %453 = tensor.extract %419[%452, %3] : tensor<?x?xf64>
        %454 = math.absf %453 : f64
        %455 = arith.cmpf ogt, %454, %241 : f64
        %456 = arith.andi %414, %455 : i1
        %457 = arith.cmpi slt, %418, %231 : i64
        %458 = arith.andi %456, %457 : i1
        scf.yield %458, %331, %418, %333, %420, %419, %287 : i1, tensor<?xf32>, i64, f64, tensor<?x?xf64>, tensor<?x?xf64>, tensor<?x?xf32>
      }
      %459 = tensor.splat %37[%92] : tensor<?xf64>
      %460 = arith.subi %264, %16 : i64
      %461 = arith.index_cast %460 : i64 to index
      %462 = arith.subi %35, %461 : index
      %463 = arith.index_cast %462 : index to i64
      %464 = arith.subi %22, %463 : i64
      %465 = arith.subi %22, %464 : i64
      %466 = arith.subi %22, %465 : i64
      %467 = arith.cmpi sgt, %466, %22 : i64
      %468, %469, %470 = scf.while (%471 = %467, %472 = %22, %473 = %459) : (i1, i64, tensor<?xf64>) -> (i1, i64, tensor<?xf64>) {
        scf.condition(%471) %471, %472, %473 : i1, i64, tensor<?xf64>
      } do {
      ^bb0(%471: i1, %472: i64, %473: tensor<?xf64>):
        %474 = arith.index_cast %472 : i64 to index
        %475 = arith.muli %474, %35 : index
        %476 = arith.addi %461, %475 : index
        %477 = arith.cmpi slt, %476, %3 : index
        %478 = arith.addi %476, %34 : index
        %479 = arith.addi %478, %91 : index
        %480 = arith.cmpi slt, %35, %479 : index
        %481 = arith.andi %477, %480 : i1
        %482 = arith.select %481, %479, %476 : index
        %483 = tensor.extract %267[%482, %3] : tensor<?x?xf64>
        %484 = arith.mulf %233, %483 : f64
        %485 = tensor.extract_slice %266[%482, 0] [1, %92] [1, 1] : tensor<?x?xf64> to tensor<?xf64>
        %486 = wf.map %485, %473 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
        ^bb0(%487: f64, %488: f64):
          %489 = arith.mulf %487, %488 : f64
          wf.yield %489 : f64
        }
        %490 = wf.reduce add %486 : tensor<?xf64>
        %491 = arith.subf %484, %490 : f64
        %492 = tensor.extract %266[%482, %482] : tensor<?x?xf64>
        %493 = arith.divf %491, %492 : f64
        %494 = tensor.splat %493 : tensor<1xf64>
        %495 = tensor.insert_slice %494 into %473[%482] [1] [1] : tensor<1xf64> into tensor<?xf64>
        %496 = arith.addi %472, %16 : i64
        %497 = arith.cmpi slt, %496, %466 : i64
        scf.yield %497, %496, %495 : i1, i64, tensor<?xf64>
      }
      %498 = arith.index_cast %264 : i64 to index
      %499 = arith.addi %498, %34 : index
      %500 = arith.addi %499, %91 : index
      %501 = arith.cmpi slt, %498, %3 : index
      %502 = arith.minsi %498, %92 : index
      %503 = arith.select %501, %500, %502 : index
      %504 = arith.maxsi %503, %3 : index
      %505 = arith.minsi %504, %92 : index
      %506 = tensor.extract_slice %470[0] [%505] [1] : tensor<?xf64> to tensor<?xf64>
      %507 = wf.map %506 : tensor<?xf64> -> tensor<?xf32> {
      ^bb0(%508: f64):
        %509 = arith.truncf %508 : f64 to f32
        wf.yield %509 : f32
      }
      %510 = arith.minsi %498, %34 : index
      %511 = arith.select %501, %499, %510 : index
      %512 = arith.maxsi %511, %3 : index
      %513 = arith.minsi %512, %34 : index
      %514 = arith.cmpi eq, %505, %513 : index
      cf.assert %514, "shapes (?,) and (?, ?) are not aligned"
      %515 = tensor.extract_slice %268[0, 0] [%513, %4] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
      %516 = arith.minsi %505, %513 : index
      %517 = arith.cmpi eq, %505, %516 : index
      cf.assert %517, "could not broadcast one into the other with shapes (?, 1) (?, ?)"
      %518 = tensor.extract_slice %507[0] [%516] [1] : tensor<?xf32> to tensor<?xf32>
      %519 = tensor.empty(%516, %4) : tensor<?x?xf32>
      %520 = linalg.broadcast ins(%518 : tensor<?xf32>) outs(%519 : tensor<?x?xf32>) dimensions = [1]
      %521 = arith.cmpi eq, %513, %516 : index
      cf.assert %521, "could not broadcast one into the other with shapes (?, ?) (?, ?)"
      %522 = tensor.extract_slice %515[0, 0] [%516, %4] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
      %523 = wf.map %520, %522 : tensor<?x?xf32>, tensor<?x?xf32> -> tensor<?x?xf32> {
      ^bb0(%524: f32, %525: f32):
        %526 = arith.mulf %524, %525 : f32
        wf.yield %526 : f32
      }
      %527 = wf.reduce add %523 axes [0] : tensor<?x?xf32>
      %528 = wf.map %266 : tensor<?x?xf64> -> tensor<?x?xf64> {
      ^bb0(%529: f64):
        %530 = math.absf %529 : f64
        wf.yield %530 : f64
      }
      %531 = wf.reduce max %528 : tensor<?x?xf64>
      %532 = wf.spmv %A, %527 : !wf.matrix<csr, f32, i32>, tensor<?xf32>
      %533 = wf.map %237, %532 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%534: f32, %535: f32):
        %536 = arith.subf %534, %535 : f32
        wf.yield %536 : f32
      }
      %537 = arith.maximumf %235, %531 : f64
      %538 = wf.map %527 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%539: f32):
        %540 = math.absf %539 : f32
        wf.yield %540 : f32
      }
      %541 = wf.nrm2 %538 : tensor<?xf32>
      %542 = arith.extf %541 : f32 to f64
      %543 = arith.mulf %537, %542 : f64
      %544 = arith.mulf %104, %233 : f64
      %545 = arith.addf %543, %544 : f64
      %546 = arith.mulf %105, %545 : f64
      %547 = wf.map %533 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%548: f32):
        %549 = math.absf %548 : f32
        wf.yield %549 : f32
      }
      %550 = wf.nrm2 %547 : tensor<?xf32>
      %551 = arith.extf %550 : f32 to f64
      %552 = arith.mulf %106, %233 : f64
      %553 = arith.minimumf %546, %552 : f64
      %554 = arith.subf %233, %553 : f64
      %555 = arith.cmpf olt, %551, %554 : f64
      %556 = wf.map %238, %527 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%557: f32, %558: f32):
        %559 = arith.addf %557, %558 : f32
        wf.yield %559 : f32
      }
      %560 = wf.map %556, %238 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%561: f32, %562: f32):
        %563 = arith.select %555, %561, %562 : f32
        wf.yield %563 : f32
      }
      %564 = wf.map %533, %237 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%565: f32, %566: f32):
        %567 = arith.select %555, %565, %566 : f32
        wf.yield %567 : f32
      }
      %568 = wf.map %533, %234 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%569: f32, %570: f32):
        %571 = arith.select %555, %569, %570 : f32
        wf.yield %571 : f32
      }
      %572 = wf.map %564 : tensor<?xf32> -> tensor<?xf64> {
      ^bb0(%573: f32):
        %574 = arith.extf %573 : f32 to f64
        %575 = arith.mulf %574, %574 : f64
        wf.yield %575 : f64
      }
      %576 = wf.reduce add %572 : tensor<?xf64>
      %577 = math.sqrt %576 : f64
      %578 = arith.mulf %208, %577 : f64
      %579 = wf.map %568 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%580: f32):
        %581 = math.absf %580 : f32
        wf.yield %581 : f32
      }
      %582 = wf.nrm2 %579 : tensor<?xf32>
      %583 = arith.extf %582 : f32 to f64
      %584 = arith.cmpi slt, %264, %231 : i64
      %585 = arith.divf %239, %104 : f64
      %586 = arith.select %584, %585, %239 : f64
      %587 = arith.subi %236, %264 : i64
      %588 = arith.floordivsi %264, %86 : i64
      %589 = arith.select %555, %20, %588 : i64
      %590 = arith.minsi %589, %587 : i64
      %591 = arith.cmpi sgt, %590, %22 : i64
      %592 = arith.cmpf ogt, %578, %204 : f64
      %593 = arith.andi %591, %592 : i1
      scf.yield %593, %590, %578, %583, %568, %537, %587, %564, %560, %586, %268 : i1, i64, f64, f64, tensor<?xf32>, f64, i64, tensor<?xf32>, tensor<?xf32>, f64, tensor<?x?xf32>
    }
    %594 = wf.map %227 : tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%595: f32):
      %596 = arith.extf %595 : f32 to f64
      wf.yield %596 : f64
    }
    %597 = arith.divf %53, %168 : f64
    %598 = wf.map %594 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%599: f64):
      %600 = arith.mulf %599, %597 : f64
      wf.yield %600 : f64
    }
    %601 = wf.map %598 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%602: f64):
      %603 = arith.mulf %602, %107 : f64
      wf.yield %603 : f64
    }
    %604 = wf.map %121 : tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%605: f32):
      %606 = arith.extf %605 : f32 to f64
      wf.yield %606 : f64
    }
    %607 = wf.map %604, %601 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%608: f64, %609: f64):
      %610 = arith.addf %608, %609 : f64
      wf.yield %610 : f64
    }
    %611 = wf.map %607 : tensor<?xf64> -> tensor<?xf32> {
    ^bb0(%612: f64):
      %613 = arith.truncf %612 : f64 to f32
      wf.yield %613 : f32
    }
    %614 = wf.map %611 : tensor<?xf32> -> tensor<?xi1> {
    ^bb0(%615: f32):
      %616 = math.isfinite %615 : f32
      wf.yield %616 : i1
    }
    %617 = wf.map %614, %611, %121 : tensor<?xi1>, tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%618: i1, %619: f32, %620: f32):
      %621 = arith.select %618, %619, %620 : f32
      wf.yield %621 : f32
    }
    %622 = wf.map %121, %617 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%623: f32, %624: f32):
      wf.yield %624 : f32
    }
    %625 = arith.divf %160, %104 : f64
    %626 = arith.cmpf olt, %221, %625 : f64
    %627 = arith.andi %90, %626 : i1
    %628 = arith.mulf %87, %221 : f64
    %629 = arith.select %627, %628, %37 : f64
    %630 = arith.subi %206, %225 : i64
    %631 = arith.addi %122, %16 : i64
    %632 = arith.addi %123, %630 : i64
    scf.yield %200, %622, %631, %632, %629, %182, %186, %187, %188, %193, %229 : i1, tensor<?xf32>, i64, i64, f64, tensor<?xf32>, f64, f64, f64, i64, tensor<?x?xf32>
  }
  %633 = arith.truncf %115 : f64 to f32
  return %114, %112, %633 : tensor<?xf32>, i64, f32
}
