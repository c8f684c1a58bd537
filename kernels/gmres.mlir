// Generated from python/warpfold/linalg, by
//
//     python scripts/export_solvers.py gmres
//
// Each entry returns x, which may be the buffer of x0, and the iterations that
// it took. Then lsqr returns SciPy's istop and |b - A x|, and the others
// |b - A x| / |b|, computed anew from that x.

// Entries without csr in their names take these matrices.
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
  %90 = arith.constant 1.4901161193847656e-08 : f64
  %91 = arith.cmpi slt, %3, %86 : index
  %92 = arith.maxsi %86, %3 : index
  %93 = arith.cmpi eq, %86, %92 : index
  %94 = arith.cmpi slt, %3, %92 : index
  %95 = arith.constant 8.881784197001252e-16 : f64
  cf.assert %91, "index 0 is out of bounds for axis 0"
  %96 = arith.constant 4.0 : f64
  %97 = arith.constant 2.220446049250313e-16 : f64
  %98 = arith.constant 0.99 : f64
  %99 = arith.divf %51, %52 : f64
  %100 = arith.cmpi eq, %4, %5 : index
  cf.assert %100, "operands could not be broadcast together with shapes (?,) (?,)"
  %101, %102, %103, %104, %105, %106, %107, %108, %109, %110, %111 = scf.while (%112 = %0, %113 = %70, %114 = %22, %115 = %22, %116 = %37, %117 = %70, %118 = %78, %119 = %78, %120 = %78, %121 = %22, %122 = %38) : (i1, tensor<?xf64>, i64, i64, f64, tensor<?xf64>, f64, f64, f64, i64, tensor<?x?xf64>) -> (i1, tensor<?xf64>, i64, i64, f64, tensor<?xf64>, f64, f64, f64, i64, tensor<?x?xf64>) {
    scf.condition(%112) %112, %113, %114, %115, %116, %117, %118, %119, %120, %121, %122 : i1, tensor<?xf64>, i64, i64, f64, tensor<?xf64>, f64, f64, f64, i64, tensor<?x?xf64>
  } do {
  ^bb0(%112: i1, %113: tensor<?xf64>, %114: i64, %115: i64, %116: f64, %117: tensor<?xf64>, %118: f64, %119: f64, %120: f64, %121: i64, %122: tensor<?x?xf64>):
    %123 = wf.map %b : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%124: f64):
      %125 = arith.mulf %52, %124 : f64
      wf.yield %125 : f64
    }
    %126 = wf.map %113 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%127: f64):
      %128 = arith.mulf %52, %127 : f64
      wf.yield %128 : f64
    }
    %129 = wf.spmv %A, %126 : !matrix64, tensor<?xf64>
    %130 = wf.map %123, %129 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%131: f64, %132: f64):
      %133 = arith.subf %131, %132 : f64
      wf.yield %133 : f64
    }
    %134 = wf.map %130 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%135: f64):
      %136 = math.absf %135 : f64
      wf.yield %136 : f64
    }
    %137 = wf.nrm2 %134 : tensor<?xf64>
    %138 = wf.map %130 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%139: f64):
      %140 = math.absf %139 : f64
      wf.yield %140 : f64
    }
    %141 = wf.nrm2 %138 : tensor<?xf64>
    %142 = arith.divf %137, %68 : f64
    %143 = math.sqrt %137 : f64
    %144 = math.sqrt %141 : f64
    %145 = arith.mulf %143, %144 : f64
    %146 = arith.maximumf %145, %45 : f64
    %147 = arith.bitcast %146 : f64 to i64
    %148 = arith.andi %147, %48 : i64
    %149 = arith.bitcast %148 : i64 to f64
    %150 = arith.divf %51, %149 : f64
    %151 = wf.map %130 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%152: f64):
      %153 = arith.mulf %150, %152 : f64
      wf.yield %153 : f64
    }
    %154 = wf.map %130 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%155: f64):
      %156 = arith.mulf %150, %155 : f64
      wf.yield %156 : f64
    }
    %157 = arith.cmpi eq, %114, %22 : i64
    %158 = arith.maximumf %120, %75 : f64
    %159 = arith.cmpf ole, %142, %158 : f64
    %160 = arith.cmpf olt, %142, %119 : f64
    %161 = arith.andi %160, %159 : i1
    %162 = arith.ori %157, %161 : i1
    %163 = wf.map %113, %117 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%164: f64, %165: f64):
      %166 = arith.select %162, %164, %165 : f64
      wf.yield %166 : f64
    }
    %167 = arith.select %162, %142, %118 : f64
    %168 = arith.select %162, %142, %119 : f64
    %169 = arith.select %157, %142, %120 : f64
    %170 = arith.divf %119, %81 : f64
    %171 = arith.cmpf olt, %142, %170 : f64
    %172 = arith.andi %162, %171 : i1
    %173 = arith.addi %121, %16 : i64
    %174 = arith.select %172, %22, %173 : i64
    %175 = math.isfinite %142 : f64
    %176 = arith.cmpi slt, %174, %79 : i64
    %177 = arith.andi %175, %176 : i1
    %178 = arith.cmpf ogt, %168, %75 : f64
    %179 = arith.andi %178, %177 : i1
    %180 = arith.cmpi slt, %115, %33 : i64
    %181 = arith.andi %179, %180 : i1
    %182 = arith.select %157, %75, %82 : f64
    %183 = arith.mulf %83, %142 : f64
    %184 = arith.maximumf %116, %183 : f64
    %185 = arith.maximumf %182, %184 : f64
    %186 = arith.subi %33, %115 : i64
    %187 = arith.select %181, %186, %22 : i64
    %188 = arith.mulf %150, %68 : f64
    %189 = arith.divf %51, %188 : f64
    %190 = tensor.splat %37[%4] : tensor<?xf64>
    %191 = wf.map %154 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%192: f64):
      %193 = math.absf %192 : f64
      wf.yield %193 : f64
    }
    %194 = wf.nrm2 %191 : tensor<?xf64>
    %195 = arith.minsi %20, %187 : i64
    %196 = arith.cmpi sgt, %195, %22 : i64
    %197 = arith.cmpf ogt, %142, %185 : f64
    %198 = arith.andi %196, %197 : i1
    %199, %200, %201, %202, %203, %204, %205, %206, %207, %208, %209 = scf.while (%210 = %198, %211 = %195, %212 = %142, %213 = %194, %214 = %154, %215 = %37, %216 = %187, %217 = %151, %218 = %190, %219 = %185, %220 = %122) : (i1, i64, f64, f64, tensor<?xf64>, f64, i64, tensor<?xf64>, tensor<?xf64>, f64, tensor<?x?xf64>) -> (i1, i64, f64, f64, tensor<?xf64>, f64, i64, tensor<?xf64>, tensor<?xf64>, f64, tensor<?x?xf64>) {
      scf.condition(%210) %210, %211, %212, %213, %214, %215, %216, %217, %218, %219, %220 : i1, i64, f64, f64, tensor<?xf64>, f64, i64, tensor<?xf64>, tensor<?xf64>, f64, tensor<?x?xf64>
    } do {
    ^bb0(%210: i1, %211: i64, %212: f64, %213: f64, %214: tensor<?xf64>, %215: f64, %216: i64, %217: tensor<?xf64>, %218: tensor<?xf64>, %219: f64, %220: tensor<?x?xf64>):
      %221 = arith.divf %219, %212 : f64
      %222 = tensor.generate %86 {
      ^bb0(%223: index):
        %224 = arith.index_cast %223 : index to i64
        tensor.yield %224 : i64
      } : tensor<?xi64>
      %225 = tensor.generate %86 {
      ^bb0(%226: index):
        %227 = arith.index_cast %226 : index to i64
        tensor.yield %227 : i64
      } : tensor<?xi64>
      %228 = tensor.empty(%86, %86) : tensor<?x?xi64>
      %229 = linalg.broadcast ins(%225 : tensor<?xi64>) outs(%228 : tensor<?x?xi64>) dimensions = [0]
      %230 = linalg.broadcast ins(%222 : tensor<?xi64>) outs(%228 : tensor<?x?xi64>) dimensions = [1]
      %231 = wf.map %229, %230 : tensor<?x?xi64>, tensor<?x?xi64> -> tensor<?x?xi64> {
      ^bb0(%232: i64, %233: i64):
        %234 = arith.subi %232, %233 : i64
        wf.yield %234 : i64
      }
      %235 = wf.map %231 : tensor<?x?xi64> -> tensor<?x?xi1> {
      ^bb0(%236: i64):
        %237 = arith.cmpi eq, %236, %22 : i64
        wf.yield %237 : i1
      }
      %238 = wf.map %235 : tensor<?x?xi1> -> tensor<?x?xf64> {
      ^bb0(%239: i1):
        %240 = arith.uitofp %239 : i1 to f64
        wf.yield %240 : f64
      }
      %241 = tensor.splat %37[%86, %86] : tensor<?x?xf64>
      %242 = tensor.splat %37[%34] : tensor<?xf64>
      %243, %244, %245, %246, %247, %248, %249, %250, %251, %252, %253 = scf.while (%254 = %0, %255 = %0, %256 = %214, %257 = %37, %258 = %22, %259 = %0, %260 = %242, %261 = %213, %262 = %241, %263 = %238, %264 = %220) : (i1, i1, tensor<?xf64>, f64, i64, i1, tensor<?xf64>, f64, tensor<?x?xf64>, tensor<?x?xf64>, tensor<?x?xf64>) -> (i1, i1, tensor<?xf64>, f64, i64, i1, tensor<?xf64>, f64, tensor<?x?xf64>, tensor<?x?xf64>, tensor<?x?xf64>) {
        scf.condition(%254) %254, %255, %256, %257, %258, %259, %260, %261, %262, %263, %264 : i1, i1, tensor<?xf64>, f64, i64, i1, tensor<?xf64>, f64, tensor<?x?xf64>, tensor<?x?xf64>, tensor<?x?xf64>
      } do {
      ^bb0(%254: i1, %255: i1, %256: tensor<?xf64>, %257: f64, %258: i64, %259: i1, %260: tensor<?xf64>, %261: f64, %262: tensor<?x?xf64>, %263: tensor<?x?xf64>, %264: tensor<?x?xf64>):
        %265 = arith.divf %51, %261 : f64
        %266 = arith.index_cast %258 : i64 to index
        %267 = arith.cmpi slt, %266, %3 : index
        %268 = arith.addi %266, %34 : index
        %269 = arith.cmpi slt, %35, %268 : index
        %270 = arith.andi %267, %269 : i1
        %271 = arith.select %270, %268, %266 : index
        %272, %273 = scf.if %259 -> (tensor<?xf64>, tensor<?x?xf64>) {
          %274 = wf.map %256 : tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%275: f64):
            %276 = arith.mulf %265, %275 : f64
            wf.yield %276 : f64
          }
          %277 = tensor.insert_slice %274 into %264[%271, 0] [1, %4] [1, 1] : tensor<?xf64> into tensor<?x?xf64>
          %278 = wf.spmv %A, %274 : !matrix64, tensor<?xf64>
          scf.yield %278, %277 : tensor<?xf64>, tensor<?x?xf64>
        } else {
          scf.yield %256, %264 : tensor<?xf64>, tensor<?x?xf64>
        }
        %279 = arith.addi %258, %16 : i64
        %280 = arith.index_cast %279 : i64 to index
        %281 = arith.addi %280, %34 : index
        %282 = arith.cmpi slt, %280, %3 : index
        %283 = arith.minsi %280, %34 : index
        %284 = arith.select %282, %281, %283 : index
        %285 = arith.maxsi %284, %3 : index
        %286 = arith.minsi %285, %34 : index
        %287 = tensor.extract_slice %273[0, 0] [%286, %4] [1, 1] : tensor<?x?xf64> to tensor<?x?xf64>
        %288 = tensor.empty(%286, %4) : tensor<?x?xf64>
        %289 = linalg.broadcast ins(%272 : tensor<?xf64>) outs(%288 : tensor<?x?xf64>) dimensions = [0]
        %290 = wf.map %287, %289 : tensor<?x?xf64>, tensor<?x?xf64> -> tensor<?x?xf64> {
        ^bb0(%291: f64, %292: f64):
          %293 = arith.mulf %291, %292 : f64
          wf.yield %293 : f64
        }
        %294 = wf.reduce add %290 axes [1] : tensor<?x?xf64>
        %295 = linalg.broadcast ins(%294 : tensor<?xf64>) outs(%288 : tensor<?x?xf64>) dimensions = [1]
        %296 = wf.map %295, %287 : tensor<?x?xf64>, tensor<?x?xf64> -> tensor<?x?xf64> {
        ^bb0(%297: f64, %298: f64):
          %299 = arith.mulf %297, %298 : f64
          wf.yield %299 : f64
        }
        %300 = wf.reduce add %296 axes [0] : tensor<?x?xf64>
        %301 = wf.map %272, %300 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
        ^bb0(%302: f64, %303: f64):
          %304 = arith.subf %302, %303 : f64
          wf.yield %304 : f64
        }
        %305 = wf.map %301 : tensor<?xf64> -> tensor<?xf64> {
        ^bb0(%306: f64):
          %307 = math.absf %306 : f64
          wf.yield %307 : f64
        }
        %308 = wf.nrm2 %305 : tensor<?xf64>
        %309 = wf.reduce add %287 axes [0] : tensor<?x?xf64>
        %310 = wf.map %309, %301 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
        ^bb0(%311: f64, %312: f64):
          %313 = arith.mulf %311, %312 : f64
          wf.yield %313 : f64
        }
        %314 = wf.reduce add %310 : tensor<?xf64>
        %315 = math.absf %314 : f64
        %316 = arith.mulf %90, %308 : f64
        %317 = arith.cmpf ogt, %315, %316 : f64
        %318 = arith.andi %259, %317 : i1
        %319 = arith.xori %318, %0 : i1
        %320 = arith.addi %281, %85 : index
        %321 = arith.minsi %280, %86 : index
        %322 = arith.select %282, %320, %321 : index
        %323 = arith.maxsi %322, %3 : index
        %324 = arith.minsi %323, %86 : index
        %325 = arith.cmpi eq, %286, %324 : index
        %326 = arith.minsi %324, %286 : index
        %327 = arith.cmpi eq, %324, %326 : index
        %328 = arith.cmpi eq, %286, %326 : index
        %329 = arith.addi %268, %85 : index
        %330 = arith.cmpi slt, %35, %329 : index
        %331 = arith.andi %267, %330 : i1
        %332 = arith.select %331, %329, %266 : index
        %333 = math.absf %308 : f64
        %334 = math.isinf %308 : f64
        %335 = arith.cmpi slt, %35, %320 : index
        %336 = arith.andi %282, %335 : i1
        %337 = arith.select %336, %320, %280 : index
        %338, %339, %340, %341, %342, %343 = scf.if %318 -> (i64, tensor<?xf64>, f64, i1, tensor<?x?xf64>, tensor<?x?xf64>) {
          %344 = tensor.insert_slice %294 into %260[0] [%286] [1] : tensor<?xf64> into tensor<?xf64>
          scf.yield %258, %344, %257, %255, %263, %262 : i64, tensor<?xf64>, f64, i1, tensor<?x?xf64>, tensor<?x?xf64>
        } else {
          %345 = tensor.extract_slice %260[0] [%286] [1] : tensor<?xf64> to tensor<?xf64>
          %346 = wf.map %345, %294 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%347: f64, %348: f64):
            %349 = arith.addf %347, %348 : f64
            wf.yield %349 : f64
          }
          cf.assert %325, "shapes (?, ?) and (?,) are not aligned"
          %350 = tensor.extract_slice %263[0, 0] [%86, %324] [1, 1] : tensor<?x?xf64> to tensor<?x?xf64>
          cf.assert %327, "could not broadcast one into the other with shapes (?, ?) (?, ?)"
          %351 = tensor.extract_slice %350[0, 0] [%86, %326] [1, 1] : tensor<?x?xf64> to tensor<?x?xf64>
          cf.assert %328, "could not broadcast one into the other with shapes (1, ?) (?, ?)"
          %352 = tensor.extract_slice %346[0] [%326] [1] : tensor<?xf64> to tensor<?xf64>
          %353 = tensor.empty(%86, %326) : tensor<?x?xf64>
          %354 = linalg.broadcast ins(%352 : tensor<?xf64>) outs(%353 : tensor<?x?xf64>) dimensions = [0]
          %355 = wf.map %351, %354 : tensor<?x?xf64>, tensor<?x?xf64> -> tensor<?x?xf64> {
          ^bb0(%356: f64, %357: f64):
            %358 = arith.mulf %356, %357 : f64
            wf.yield %358 : f64
          }
          %359 = wf.reduce add %355 axes [1] : tensor<?x?xf64>
          %360 = tensor.extract %359[%332] : tensor<?xf64>
          %361 = math.absf %360 : f64
          %362 = math.absf %361 : f64
          %363 = arith.maximumf %362, %333 : f64
          %364 = arith.minimumf %362, %333 : f64
          %365 = arith.cmpf oeq, %363, %37 : f64
          %366 = arith.divf %364, %363 : f64
          %367 = arith.mulf %366, %366 : f64
          %368 = arith.addf %51, %367 : f64
          %369 = math.sqrt %368 : f64
          %370 = arith.mulf %363, %369 : f64
          %371 = arith.select %365, %37, %370 : f64
          %372 = math.isinf %361 : f64
          %373 = arith.ori %372, %334 : i1
          %374 = arith.select %373, %78, %371 : f64
          %375 = arith.divf %360, %374 : f64
          %376 = arith.divf %308, %374 : f64
          %377 = tensor.generate %92 {
          ^bb0(%378: index):
            %379 = arith.index_cast %378 : index to i64
            tensor.yield %379 : i64
          } : tensor<?xi64>
          %380 = wf.map %377 : tensor<?xi64> -> tensor<?xi64> {
          ^bb0(%381: i64):
            %382 = arith.muli %381, %16 : i64
            wf.yield %382 : i64
          }
          %383 = wf.map %380 : tensor<?xi64> -> tensor<?xi64> {
          ^bb0(%384: i64):
            %385 = arith.addi %384, %22 : i64
            wf.yield %385 : i64
          }
          %386 = wf.map %383 : tensor<?xi64> -> tensor<?xi1> {
          ^bb0(%387: i64):
            %388 = arith.cmpi eq, %387, %258 : i64
            wf.yield %388 : i1
          }
          cf.assert %93, "operands could not be broadcast together with shapes (?,) () (?,)"
          %389 = wf.map %386, %359 : tensor<?xi1>, tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%390: i1, %391: f64):
            %392 = arith.select %390, %374, %391 : f64
            wf.yield %392 : f64
          }
          %393 = tensor.insert_slice %389 into %262[0, %332] [%86, 1] [1, 1] : tensor<?xf64> into tensor<?x?xf64>
          %394 = tensor.extract_slice %263[%332, 0] [1, %86] [1, 1] : tensor<?x?xf64> to tensor<?xf64>
          %395 = wf.map %394 : tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%396: f64):
            %397 = arith.mulf %375, %396 : f64
            wf.yield %397 : f64
          }
          %398 = tensor.extract_slice %263[%337, 0] [1, %86] [1, 1] : tensor<?x?xf64> to tensor<?xf64>
          %399 = wf.map %398 : tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%400: f64):
            %401 = arith.mulf %376, %400 : f64
            wf.yield %401 : f64
          }
          %402 = wf.map %395, %399 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%403: f64, %404: f64):
            %405 = arith.addf %403, %404 : f64
            wf.yield %405 : f64
          }
          %406 = wf.map %398 : tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%407: f64):
            %408 = arith.mulf %375, %407 : f64
            wf.yield %408 : f64
          }
          %409 = wf.map %394 : tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%410: f64):
            %411 = arith.mulf %376, %410 : f64
            wf.yield %411 : f64
          }
          %412 = wf.map %406, %409 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%413: f64, %414: f64):
            %415 = arith.subf %413, %414 : f64
            wf.yield %415 : f64
          }
          %416 = tensor.insert_slice %402 into %263[%332, 0] [1, %86] [1, 1] : tensor<?xf64> into tensor<?x?xf64>
          %417 = tensor.insert_slice %412 into %416[%337, 0] [1, %86] [1, 1] : tensor<?xf64> into tensor<?x?xf64>
          %418 = wf.map %389 : tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%419: f64):
            %420 = math.absf %419 : f64
            wf.yield %420 : f64
          }
          cf.assert %94, "maximum of an empty array, which has no identity"
          %421 = wf.reduce max %418 : tensor<?xf64>
          %422 = arith.mulf %95, %421 : f64
          %423 = arith.cmpf ogt, %374, %422 : f64
          %424 = arith.maxnumf %257, %421 : f64
          %425 = arith.extui %423 : i1 to i64
          %426 = arith.addi %258, %425 : i64
          %427 = arith.index_cast %426 : i64 to index
          %428 = arith.cmpi slt, %427, %3 : index
          %429 = arith.addi %427, %34 : index
          %430 = arith.addi %429, %85 : index
          %431 = arith.cmpi slt, %35, %430 : index
          %432 = arith.andi %428, %431 : i1
          %433 = arith.select %432, %430, %427 : index
          %434 = tensor.extract %417[%433, %3] : tensor<?x?xf64>
          %435 = math.absf %434 : f64
          %436 = arith.cmpf ogt, %435, %221 : f64
          %437 = arith.andi %423, %436 : i1
          %438 = arith.cmpi slt, %426, %211 : i64
          %439 = arith.andi %437, %438 : i1
          scf.yield %426, %242, %424, %439, %417, %393 : i64, tensor<?xf64>, f64, i1, tensor<?x?xf64>, tensor<?x?xf64>
        }
        scf.yield %341, %341, %301, %340, %338, %319, %339, %308, %343, %342, %273 : i1, i1, tensor<?xf64>, f64, i64, i1, tensor<?xf64>, f64, tensor<?x?xf64>, tensor<?x?xf64>, tensor<?x?xf64>
      }
      %440 = tensor.splat %37[%86] : tensor<?xf64>
      %441 = arith.subi %247, %16 : i64
      %442 = arith.index_cast %441 : i64 to index
      %443 = arith.subi %35, %442 : index
      %444 = arith.index_cast %443 : index to i64
      %445 = arith.subi %22, %444 : i64
      %446 = arith.subi %22, %445 : i64
      %447 = arith.subi %22, %446 : i64
      %448 = arith.cmpi sgt, %447, %22 : i64
      %449 = arith.index_cast %247 : i64 to index
      %450 = arith.addi %449, %34 : index
      %451 = arith.addi %450, %85 : index
      %452 = arith.cmpi slt, %449, %3 : index
      %453 = arith.minsi %449, %86 : index
      %454 = arith.select %452, %451, %453 : index
      %455 = arith.maxsi %454, %3 : index
      %456 = arith.minsi %455, %86 : index
      %457, %458, %459, %460 = scf.while (%461 = %448, %462 = %22, %463 = %37, %464 = %440) : (i1, i64, f64, tensor<?xf64>) -> (i1, i64, f64, tensor<?xf64>) {
        scf.condition(%461) %461, %462, %463, %464 : i1, i64, f64, tensor<?xf64>
      } do {
      ^bb0(%461: i1, %462: i64, %463: f64, %464: tensor<?xf64>):
        %465 = arith.index_cast %462 : i64 to index
        %466 = arith.muli %465, %35 : index
        %467 = arith.addi %442, %466 : index
        %468 = arith.cmpi slt, %467, %3 : index
        %469 = arith.addi %467, %34 : index
        %470 = arith.addi %469, %85 : index
        %471 = arith.cmpi slt, %35, %470 : index
        %472 = arith.andi %468, %471 : i1
        %473 = arith.select %472, %470, %467 : index
        %474 = tensor.extract %252[%473, %3] : tensor<?x?xf64>
        %475 = arith.mulf %213, %474 : f64
        %476 = tensor.extract_slice %251[%473, 0] [1, %456] [1, 1] : tensor<?x?xf64> to tensor<?xf64>
        %477 = tensor.extract_slice %464[0] [%456] [1] : tensor<?xf64> to tensor<?xf64>
        %478 = wf.map %476, %477 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
        ^bb0(%479: f64, %480: f64):
          %481 = arith.mulf %479, %480 : f64
          wf.yield %481 : f64
        }
        %482 = wf.reduce add %478 : tensor<?xf64>
        %483 = arith.subf %475, %482 : f64
        %484 = tensor.extract %251[%473, %473] : tensor<?x?xf64>
        %485 = arith.divf %483, %484 : f64
        %486 = tensor.splat %485 : tensor<1xf64>
        %487 = tensor.insert_slice %486 into %464[%473] [1] [1] : tensor<1xf64> into tensor<?xf64>
        %488 = math.absf %485 : f64
        %489 = math.absf %463 : f64
        %490 = math.absf %488 : f64
        %491 = arith.maximumf %489, %490 : f64
        %492 = arith.minimumf %489, %490 : f64
        %493 = arith.cmpf oeq, %491, %37 : f64
        %494 = arith.divf %492, %491 : f64
        %495 = arith.mulf %494, %494 : f64
        %496 = arith.addf %51, %495 : f64
        %497 = math.sqrt %496 : f64
        %498 = arith.mulf %491, %497 : f64
        %499 = arith.select %493, %37, %498 : f64
        %500 = math.isinf %463 : f64
        %501 = math.isinf %488 : f64
        %502 = arith.ori %500, %501 : i1
        %503 = arith.select %502, %78, %499 : f64
        %504 = arith.addi %462, %16 : i64
        %505 = arith.cmpi slt, %504, %447 : i64
        scf.yield %505, %504, %503, %487 : i1, i64, f64, tensor<?xf64>
      }
      %506 = tensor.extract_slice %460[0] [%456] [1] : tensor<?xf64> to tensor<?xf64>
      %507 = arith.minsi %449, %34 : index
      %508 = arith.select %452, %450, %507 : index
      %509 = arith.maxsi %508, %3 : index
      %510 = arith.minsi %509, %34 : index
      %511 = arith.cmpi eq, %456, %510 : index
      cf.assert %511, "shapes (?,) and (?, ?) are not aligned"
      %512 = tensor.extract_slice %253[0, 0] [%510, %4] [1, 1] : tensor<?x?xf64> to tensor<?x?xf64>
      %513 = arith.minsi %456, %510 : index
      %514 = arith.cmpi eq, %456, %513 : index
      cf.assert %514, "could not broadcast one into the other with shapes (?, 1) (?, ?)"
      %515 = tensor.extract_slice %506[0] [%513] [1] : tensor<?xf64> to tensor<?xf64>
      %516 = tensor.empty(%513, %4) : tensor<?x?xf64>
      %517 = linalg.broadcast ins(%515 : tensor<?xf64>) outs(%516 : tensor<?x?xf64>) dimensions = [1]
      %518 = arith.cmpi eq, %510, %513 : index
      cf.assert %518, "could not broadcast one into the other with shapes (?, ?) (?, ?)"
      %519 = tensor.extract_slice %512[0, 0] [%513, %4] [1, 1] : tensor<?x?xf64> to tensor<?x?xf64>
      %520 = wf.map %517, %519 : tensor<?x?xf64>, tensor<?x?xf64> -> tensor<?x?xf64> {
      ^bb0(%521: f64, %522: f64):
        %523 = arith.mulf %521, %522 : f64
        wf.yield %523 : f64
      }
      %524 = wf.reduce add %520 axes [0] : tensor<?x?xf64>
      %525 = wf.spmv %A, %524 : !matrix64, tensor<?xf64>
      %526 = wf.map %217, %525 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%527: f64, %528: f64):
        %529 = arith.subf %527, %528 : f64
        wf.yield %529 : f64
      }
      %530 = arith.maximumf %215, %246 : f64
      %531 = arith.mulf %530, %459 : f64
      %532 = arith.mulf %96, %213 : f64
      %533 = arith.addf %531, %532 : f64
      %534 = arith.mulf %97, %533 : f64
      %535 = wf.map %526 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%536: f64):
        %537 = math.absf %536 : f64
        wf.yield %537 : f64
      }
      %538 = wf.nrm2 %535 : tensor<?xf64>
      %539 = arith.mulf %98, %213 : f64
      %540 = arith.minimumf %534, %539 : f64
      %541 = arith.subf %213, %540 : f64
      %542 = arith.cmpf olt, %538, %541 : f64
      %543 = wf.map %218, %524 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%544: f64, %545: f64):
        %546 = arith.addf %544, %545 : f64
        wf.yield %546 : f64
      }
      %547 = wf.map %543, %218 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%548: f64, %549: f64):
        %550 = arith.select %542, %548, %549 : f64
        wf.yield %550 : f64
      }
      %551 = wf.map %526, %217 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%552: f64, %553: f64):
        %554 = arith.select %542, %552, %553 : f64
        wf.yield %554 : f64
      }
      %555 = wf.map %526, %214 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%556: f64, %557: f64):
        %558 = arith.select %542, %556, %557 : f64
        wf.yield %558 : f64
      }
      %559 = wf.map %551 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%560: f64):
        %561 = arith.mulf %560, %560 : f64
        wf.yield %561 : f64
      }
      %562 = wf.reduce add %559 : tensor<?xf64>
      %563 = math.sqrt %562 : f64
      %564 = arith.mulf %189, %563 : f64
      %565 = wf.map %555 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%566: f64):
        %567 = math.absf %566 : f64
        wf.yield %567 : f64
      }
      %568 = wf.nrm2 %565 : tensor<?xf64>
      %569 = arith.cmpi slt, %247, %211 : i64
      %570 = arith.divf %219, %96 : f64
      %571 = arith.select %569, %570, %219 : f64
      %572 = arith.subi %216, %247 : i64
      %573 = arith.floordivsi %247, %80 : i64
      %574 = arith.select %542, %20, %573 : i64
      %575 = arith.minsi %574, %572 : i64
      %576 = arith.cmpi sgt, %575, %22 : i64
      %577 = arith.cmpf ogt, %564, %185 : f64
      %578 = arith.andi %576, %577 : i1
      scf.yield %578, %575, %564, %568, %555, %530, %572, %551, %547, %571, %253 : i1, i64, f64, f64, tensor<?xf64>, f64, i64, tensor<?xf64>, tensor<?xf64>, f64, tensor<?x?xf64>
    }
    %579 = arith.divf %51, %150 : f64
    %580 = wf.map %207 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%581: f64):
      %582 = arith.mulf %581, %579 : f64
      wf.yield %582 : f64
    }
    %583 = wf.map %580 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%584: f64):
      %585 = arith.mulf %584, %99 : f64
      wf.yield %585 : f64
    }
    %586 = wf.map %113, %583 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%587: f64, %588: f64):
      %589 = arith.addf %587, %588 : f64
      wf.yield %589 : f64
    }
    %590 = wf.map %586 : tensor<?xf64> -> tensor<?xi1> {
    ^bb0(%591: f64):
      %592 = math.isfinite %591 : f64
      wf.yield %592 : i1
    }
    %593 = wf.map %590, %586, %113 : tensor<?xi1>, tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%594: i1, %595: f64, %596: f64):
      %597 = arith.select %594, %595, %596 : f64
      wf.yield %597 : f64
    }
    %598 = wf.map %113, %593 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%599: f64, %600: f64):
      wf.yield %600 : f64
    }
    %601 = arith.divf %142, %96 : f64
    %602 = arith.cmpf olt, %201, %601 : f64
    %603 = arith.andi %84, %602 : i1
    %604 = arith.mulf %81, %201 : f64
    %605 = arith.select %603, %604, %37 : f64
    %606 = arith.subi %187, %205 : i64
    %607 = arith.addi %114, %16 : i64
    %608 = arith.addi %115, %606 : i64
    scf.yield %181, %598, %607, %608, %605, %163, %167, %168, %169, %174, %209 : i1, tensor<?xf64>, i64, i64, f64, tensor<?xf64>, f64, f64, f64, i64, tensor<?x?xf64>
  }
  return %106, %104, %107 : tensor<?xf64>, i64, f64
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
  %96 = arith.constant 0.00034526698300124393 : f64
  %97 = arith.cmpi slt, %3, %92 : index
  %98 = arith.maxsi %92, %3 : index
  %99 = arith.cmpi eq, %92, %98 : index
  %100 = arith.cmpi slt, %3, %98 : index
  %101 = arith.constant 4.76837158203125e-07 : f64
  cf.assert %97, "index 0 is out of bounds for axis 0"
  %102 = arith.constant 4.0 : f64
  %103 = arith.constant 1.1920928955078125e-07 : f64
  %104 = arith.constant 0.99 : f64
  %105 = arith.divf %53, %54 : f64
  %106 = arith.cmpi eq, %4, %5 : index
  cf.assert %106, "operands could not be broadcast together with shapes (?,) (?,)"
  %107, %108, %109, %110, %111, %112, %113, %114, %115, %116, %117 = scf.while (%118 = %0, %119 = %75, %120 = %22, %121 = %22, %122 = %37, %123 = %75, %124 = %84, %125 = %84, %126 = %84, %127 = %22, %128 = %39) : (i1, tensor<?xf32>, i64, i64, f64, tensor<?xf32>, f64, f64, f64, i64, tensor<?x?xf32>) -> (i1, tensor<?xf32>, i64, i64, f64, tensor<?xf32>, f64, f64, f64, i64, tensor<?x?xf32>) {
    scf.condition(%118) %118, %119, %120, %121, %122, %123, %124, %125, %126, %127, %128 : i1, tensor<?xf32>, i64, i64, f64, tensor<?xf32>, f64, f64, f64, i64, tensor<?x?xf32>
  } do {
  ^bb0(%118: i1, %119: tensor<?xf32>, %120: i64, %121: i64, %122: f64, %123: tensor<?xf32>, %124: f64, %125: f64, %126: f64, %127: i64, %128: tensor<?x?xf32>):
    %129 = wf.map %b : tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%130: f32):
      %131 = arith.extf %130 : f32 to f64
      wf.yield %131 : f64
    }
    %132 = wf.map %129 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%133: f64):
      %134 = arith.mulf %54, %133 : f64
      wf.yield %134 : f64
    }
    %135 = wf.map %119 : tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%136: f32):
      %137 = arith.extf %136 : f32 to f64
      wf.yield %137 : f64
    }
    %138 = wf.map %135 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%139: f64):
      %140 = arith.mulf %54, %139 : f64
      wf.yield %140 : f64
    }
    %141 = wf.spmv %A, %138 : !matrix32, tensor<?xf64>
    %142 = wf.map %132, %141 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%143: f64, %144: f64):
      %145 = arith.subf %143, %144 : f64
      wf.yield %145 : f64
    }
    %146 = wf.map %142 : tensor<?xf64> -> tensor<?xf32> {
    ^bb0(%147: f64):
      %148 = arith.truncf %147 : f64 to f32
      wf.yield %148 : f32
    }
    %149 = wf.map %142 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%150: f64):
      %151 = math.absf %150 : f64
      wf.yield %151 : f64
    }
    %152 = wf.nrm2 %149 : tensor<?xf64>
    %153 = wf.map %146 : tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%154: f32):
      %155 = math.absf %154 : f32
      wf.yield %155 : f32
    }
    %156 = wf.nrm2 %153 : tensor<?xf32>
    %157 = arith.extf %156 : f32 to f64
    %158 = arith.divf %152, %73 : f64
    %159 = math.sqrt %152 : f64
    %160 = math.sqrt %157 : f64
    %161 = arith.mulf %159, %160 : f64
    %162 = arith.maximumf %161, %47 : f64
    %163 = arith.bitcast %162 : f64 to i64
    %164 = arith.andi %163, %50 : i64
    %165 = arith.bitcast %164 : i64 to f64
    %166 = arith.divf %53, %165 : f64
    %167 = arith.truncf %166 : f64 to f32
    %168 = wf.map %146 : tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%169: f32):
      %170 = arith.mulf %167, %169 : f32
      wf.yield %170 : f32
    }
    %171 = wf.map %146 : tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%172: f32):
      %173 = arith.mulf %167, %172 : f32
      wf.yield %173 : f32
    }
    %174 = arith.cmpi eq, %120, %22 : i64
    %175 = arith.maximumf %126, %81 : f64
    %176 = arith.cmpf ole, %158, %175 : f64
    %177 = arith.cmpf olt, %158, %125 : f64
    %178 = arith.andi %177, %176 : i1
    %179 = arith.ori %174, %178 : i1
    %180 = wf.map %119, %123 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%181: f32, %182: f32):
      %183 = arith.select %179, %181, %182 : f32
      wf.yield %183 : f32
    }
    %184 = arith.select %179, %158, %124 : f64
    %185 = arith.select %179, %158, %125 : f64
    %186 = arith.select %174, %158, %126 : f64
    %187 = arith.divf %125, %87 : f64
    %188 = arith.cmpf olt, %158, %187 : f64
    %189 = arith.andi %179, %188 : i1
    %190 = arith.addi %127, %16 : i64
    %191 = arith.select %189, %22, %190 : i64
    %192 = math.isfinite %158 : f64
    %193 = arith.cmpi slt, %191, %85 : i64
    %194 = arith.andi %192, %193 : i1
    %195 = arith.cmpf ogt, %185, %81 : f64
    %196 = arith.andi %195, %194 : i1
    %197 = arith.cmpi slt, %121, %33 : i64
    %198 = arith.andi %196, %197 : i1
    %199 = arith.select %174, %81, %88 : f64
    %200 = arith.mulf %89, %158 : f64
    %201 = arith.maximumf %122, %200 : f64
    %202 = arith.maximumf %199, %201 : f64
    %203 = arith.subi %33, %121 : i64
    %204 = arith.select %198, %203, %22 : i64
    %205 = arith.mulf %166, %73 : f64
    %206 = arith.divf %53, %205 : f64
    %207 = tensor.splat %38[%4] : tensor<?xf32>
    %208 = wf.map %171 : tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%209: f32):
      %210 = math.absf %209 : f32
      wf.yield %210 : f32
    }
    %211 = wf.nrm2 %208 : tensor<?xf32>
    %212 = arith.extf %211 : f32 to f64
    %213 = arith.minsi %20, %204 : i64
    %214 = arith.cmpi sgt, %213, %22 : i64
    %215 = arith.cmpf ogt, %158, %202 : f64
    %216 = arith.andi %214, %215 : i1
    %217, %218, %219, %220, %221, %222, %223, %224, %225, %226, %227 = scf.while (%228 = %216, %229 = %213, %230 = %158, %231 = %212, %232 = %171, %233 = %37, %234 = %204, %235 = %168, %236 = %207, %237 = %202, %238 = %128) : (i1, i64, f64, f64, tensor<?xf32>, f64, i64, tensor<?xf32>, tensor<?xf32>, f64, tensor<?x?xf32>) -> (i1, i64, f64, f64, tensor<?xf32>, f64, i64, tensor<?xf32>, tensor<?xf32>, f64, tensor<?x?xf32>) {
      scf.condition(%228) %228, %229, %230, %231, %232, %233, %234, %235, %236, %237, %238 : i1, i64, f64, f64, tensor<?xf32>, f64, i64, tensor<?xf32>, tensor<?xf32>, f64, tensor<?x?xf32>
    } do {
    ^bb0(%228: i1, %229: i64, %230: f64, %231: f64, %232: tensor<?xf32>, %233: f64, %234: i64, %235: tensor<?xf32>, %236: tensor<?xf32>, %237: f64, %238: tensor<?x?xf32>):
      %239 = arith.divf %237, %230 : f64
      %240 = tensor.generate %92 {
      ^bb0(%241: index):
        %242 = arith.index_cast %241 : index to i64
        tensor.yield %242 : i64
      } : tensor<?xi64>
      %243 = tensor.generate %92 {
      ^bb0(%244: index):
        %245 = arith.index_cast %244 : index to i64
        tensor.yield %245 : i64
      } : tensor<?xi64>
      %246 = tensor.empty(%92, %92) : tensor<?x?xi64>
      %247 = linalg.broadcast ins(%243 : tensor<?xi64>) outs(%246 : tensor<?x?xi64>) dimensions = [0]
      %248 = linalg.broadcast ins(%240 : tensor<?xi64>) outs(%246 : tensor<?x?xi64>) dimensions = [1]
      %249 = wf.map %247, %248 : tensor<?x?xi64>, tensor<?x?xi64> -> tensor<?x?xi64> {
      ^bb0(%250: i64, %251: i64):
        %252 = arith.subi %250, %251 : i64
        wf.yield %252 : i64
      }
      %253 = wf.map %249 : tensor<?x?xi64> -> tensor<?x?xi1> {
      ^bb0(%254: i64):
        %255 = arith.cmpi eq, %254, %22 : i64
        wf.yield %255 : i1
      }
      %256 = wf.map %253 : tensor<?x?xi1> -> tensor<?x?xf64> {
      ^bb0(%257: i1):
        %258 = arith.uitofp %257 : i1 to f64
        wf.yield %258 : f64
      }
      %259 = tensor.splat %37[%92, %92] : tensor<?x?xf64>
      %260 = tensor.splat %38[%34] : tensor<?xf32>
      %261, %262, %263, %264, %265, %266, %267, %268, %269, %270, %271 = scf.while (%272 = %0, %273 = %0, %274 = %232, %275 = %37, %276 = %22, %277 = %0, %278 = %260, %279 = %231, %280 = %259, %281 = %256, %282 = %238) : (i1, i1, tensor<?xf32>, f64, i64, i1, tensor<?xf32>, f64, tensor<?x?xf64>, tensor<?x?xf64>, tensor<?x?xf32>) -> (i1, i1, tensor<?xf32>, f64, i64, i1, tensor<?xf32>, f64, tensor<?x?xf64>, tensor<?x?xf64>, tensor<?x?xf32>) {
        scf.condition(%272) %272, %273, %274, %275, %276, %277, %278, %279, %280, %281, %282 : i1, i1, tensor<?xf32>, f64, i64, i1, tensor<?xf32>, f64, tensor<?x?xf64>, tensor<?x?xf64>, tensor<?x?xf32>
      } do {
      ^bb0(%272: i1, %273: i1, %274: tensor<?xf32>, %275: f64, %276: i64, %277: i1, %278: tensor<?xf32>, %279: f64, %280: tensor<?x?xf64>, %281: tensor<?x?xf64>, %282: tensor<?x?xf32>):
        %283 = arith.divf %53, %279 : f64
        %284 = arith.truncf %283 : f64 to f32
        %285 = arith.index_cast %276 : i64 to index
        %286 = arith.cmpi slt, %285, %3 : index
        %287 = arith.addi %285, %34 : index
        %288 = arith.cmpi slt, %35, %287 : index
        %289 = arith.andi %286, %288 : i1
        %290 = arith.select %289, %287, %285 : index
        %291, %292 = scf.if %277 -> (tensor<?xf32>, tensor<?x?xf32>) {
          %293 = wf.map %274 : tensor<?xf32> -> tensor<?xf32> {
          ^bb0(%294: f32):
            %295 = arith.mulf %284, %294 : f32
            wf.yield %295 : f32
          }
          %296 = tensor.insert_slice %293 into %282[%290, 0] [1, %4] [1, 1] : tensor<?xf32> into tensor<?x?xf32>
          %297 = wf.spmv %A, %293 : !matrix32, tensor<?xf32>
          scf.yield %297, %296 : tensor<?xf32>, tensor<?x?xf32>
        } else {
          scf.yield %274, %282 : tensor<?xf32>, tensor<?x?xf32>
        }
        %298 = arith.addi %276, %16 : i64
        %299 = arith.index_cast %298 : i64 to index
        %300 = arith.addi %299, %34 : index
        %301 = arith.cmpi slt, %299, %3 : index
        %302 = arith.minsi %299, %34 : index
        %303 = arith.select %301, %300, %302 : index
        %304 = arith.maxsi %303, %3 : index
        %305 = arith.minsi %304, %34 : index
        %306 = tensor.extract_slice %292[0, 0] [%305, %4] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
        %307 = tensor.empty(%305, %4) : tensor<?x?xf32>
        %308 = linalg.broadcast ins(%291 : tensor<?xf32>) outs(%307 : tensor<?x?xf32>) dimensions = [0]
        %309 = wf.map %306, %308 : tensor<?x?xf32>, tensor<?x?xf32> -> tensor<?x?xf32> {
        ^bb0(%310: f32, %311: f32):
          %312 = arith.mulf %310, %311 : f32
          wf.yield %312 : f32
        }
        %313 = wf.reduce add %309 axes [1] : tensor<?x?xf32>
        %314 = linalg.broadcast ins(%313 : tensor<?xf32>) outs(%307 : tensor<?x?xf32>) dimensions = [1]
        %315 = wf.map %314, %306 : tensor<?x?xf32>, tensor<?x?xf32> -> tensor<?x?xf32> {
        ^bb0(%316: f32, %317: f32):
          %318 = arith.mulf %316, %317 : f32
          wf.yield %318 : f32
        }
        %319 = wf.reduce add %315 axes [0] : tensor<?x?xf32>
        %320 = wf.map %291, %319 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
        ^bb0(%321: f32, %322: f32):
          %323 = arith.subf %321, %322 : f32
          wf.yield %323 : f32
        }
        %324 = wf.map %320 : tensor<?xf32> -> tensor<?xf32> {
        ^bb0(%325: f32):
          %326 = math.absf %325 : f32
          wf.yield %326 : f32
        }
        %327 = wf.nrm2 %324 : tensor<?xf32>
        %328 = arith.extf %327 : f32 to f64
        %329 = wf.reduce add %306 axes [0] : tensor<?x?xf32>
        %330 = wf.map %329, %320 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf64> {
        ^bb0(%331: f32, %332: f32):
          %333 = arith.extf %331 : f32 to f64
          %334 = arith.extf %332 : f32 to f64
          %335 = arith.mulf %333, %334 : f64
          wf.yield %335 : f64
        }
        %336 = wf.reduce add %330 : tensor<?xf64>
        %337 = math.absf %336 : f64
        %338 = arith.mulf %96, %328 : f64
        %339 = arith.cmpf ogt, %337, %338 : f64
        %340 = arith.andi %277, %339 : i1
        %341 = arith.xori %340, %0 : i1
        %342 = arith.addi %300, %91 : index
        %343 = arith.minsi %299, %92 : index
        %344 = arith.select %301, %342, %343 : index
        %345 = arith.maxsi %344, %3 : index
        %346 = arith.minsi %345, %92 : index
        %347 = arith.cmpi eq, %305, %346 : index
        %348 = arith.minsi %346, %305 : index
        %349 = arith.cmpi eq, %346, %348 : index
        %350 = arith.cmpi eq, %305, %348 : index
        %351 = arith.addi %287, %91 : index
        %352 = arith.cmpi slt, %35, %351 : index
        %353 = arith.andi %286, %352 : i1
        %354 = arith.select %353, %351, %285 : index
        %355 = math.absf %328 : f64
        %356 = math.isinf %328 : f64
        %357 = arith.cmpi slt, %35, %342 : index
        %358 = arith.andi %301, %357 : i1
        %359 = arith.select %358, %342, %299 : index
        %360, %361, %362, %363, %364, %365 = scf.if %340 -> (i64, tensor<?xf32>, f64, i1, tensor<?x?xf64>, tensor<?x?xf64>) {
          %366 = tensor.insert_slice %313 into %278[0] [%305] [1] : tensor<?xf32> into tensor<?xf32>
          scf.yield %276, %366, %275, %273, %281, %280 : i64, tensor<?xf32>, f64, i1, tensor<?x?xf64>, tensor<?x?xf64>
        } else {
          %367 = tensor.extract_slice %278[0] [%305] [1] : tensor<?xf32> to tensor<?xf32>
          %368 = wf.map %367, %313 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
          ^bb0(%369: f32, %370: f32):
            %371 = arith.addf %369, %370 : f32
            wf.yield %371 : f32
          }
          cf.assert %347, "shapes (?, ?) and (?,) are not aligned"
          %372 = tensor.extract_slice %281[0, 0] [%92, %346] [1, 1] : tensor<?x?xf64> to tensor<?x?xf64>
          cf.assert %349, "could not broadcast one into the other with shapes (?, ?) (?, ?)"
          %373 = tensor.extract_slice %372[0, 0] [%92, %348] [1, 1] : tensor<?x?xf64> to tensor<?x?xf64>
          cf.assert %350, "could not broadcast one into the other with shapes (1, ?) (?, ?)"
          %374 = tensor.extract_slice %368[0] [%348] [1] : tensor<?xf32> to tensor<?xf32>
          %375 = tensor.empty(%92, %348) : tensor<?x?xf32>
          %376 = linalg.broadcast ins(%374 : tensor<?xf32>) outs(%375 : tensor<?x?xf32>) dimensions = [0]
          %377 = wf.map %373, %376 : tensor<?x?xf64>, tensor<?x?xf32> -> tensor<?x?xf64> {
          ^bb0(%378: f64, %379: f32):
            %380 = arith.extf %379 : f32 to f64
            %381 = arith.mulf %378, %380 : f64
            wf.yield %381 : f64
          }
          %382 = wf.reduce add %377 axes [1] : tensor<?x?xf64>
          %383 = tensor.extract %382[%354] : tensor<?xf64>
          %384 = math.absf %383 : f64
          %385 = math.absf %384 : f64
          %386 = arith.maximumf %385, %355 : f64
          %387 = arith.minimumf %385, %355 : f64
          %388 = arith.cmpf oeq, %386, %37 : f64
          %389 = arith.divf %387, %386 : f64
          %390 = arith.mulf %389, %389 : f64
          %391 = arith.addf %53, %390 : f64
          %392 = math.sqrt %391 : f64
          %393 = arith.mulf %386, %392 : f64
          %394 = arith.select %388, %37, %393 : f64
          %395 = math.isinf %384 : f64
          %396 = arith.ori %395, %356 : i1
          %397 = arith.select %396, %84, %394 : f64
          %398 = arith.divf %383, %397 : f64
          %399 = arith.divf %328, %397 : f64
          %400 = tensor.generate %98 {
          ^bb0(%401: index):
            %402 = arith.index_cast %401 : index to i64
            tensor.yield %402 : i64
          } : tensor<?xi64>
          %403 = wf.map %400 : tensor<?xi64> -> tensor<?xi64> {
          ^bb0(%404: i64):
            %405 = arith.muli %404, %16 : i64
            wf.yield %405 : i64
          }
          %406 = wf.map %403 : tensor<?xi64> -> tensor<?xi64> {
          ^bb0(%407: i64):
            %408 = arith.addi %407, %22 : i64
            wf.yield %408 : i64
          }
          %409 = wf.map %406 : tensor<?xi64> -> tensor<?xi1> {
          ^bb0(%410: i64):
            %411 = arith.cmpi eq, %410, %276 : i64
            wf.yield %411 : i1
          }
          cf.assert %99, "operands could not be broadcast together with shapes (?,) () (?,)"
          %412 = wf.map %409, %382 : tensor<?xi1>, tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%413: i1, %414: f64):
            %415 = arith.select %413, %397, %414 : f64
            wf.yield %415 : f64
          }
          %416 = tensor.insert_slice %412 into %280[0, %354] [%92, 1] [1, 1] : tensor<?xf64> into tensor<?x?xf64>
          %417 = tensor.extract_slice %281[%354, 0] [1, %92] [1, 1] : tensor<?x?xf64> to tensor<?xf64>
          %418 = wf.map %417 : tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%419: f64):
            %420 = arith.mulf %398, %419 : f64
            wf.yield %420 : f64
          }
          %421 = tensor.extract_slice %281[%359, 0] [1, %92] [1, 1] : tensor<?x?xf64> to tensor<?xf64>
          %422 = wf.map %421 : tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%423: f64):
            %424 = arith.mulf %399, %423 : f64
            wf.yield %424 : f64
          }
          %425 = wf.map %418, %422 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%426: f64, %427: f64):
            %428 = arith.addf %426, %427 : f64
            wf.yield %428 : f64
          }
          %429 = wf.map %421 : tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%430: f64):
            %431 = arith.mulf %398, %430 : f64
            wf.yield %431 : f64
          }
          %432 = wf.map %417 : tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%433: f64):
            %434 = arith.mulf %399, %433 : f64
            wf.yield %434 : f64
          }
          %435 = wf.map %429, %432 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%436: f64, %437: f64):
            %438 = arith.subf %436, %437 : f64
            wf.yield %438 : f64
          }
          %439 = tensor.insert_slice %425 into %281[%354, 0] [1, %92] [1, 1] : tensor<?xf64> into tensor<?x?xf64>
          %440 = tensor.insert_slice %435 into %439[%359, 0] [1, %92] [1, 1] : tensor<?xf64> into tensor<?x?xf64>
          %441 = wf.map %412 : tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%442: f64):
            %443 = math.absf %442 : f64
            wf.yield %443 : f64
          }
          cf.assert %100, "maximum of an empty array, which has no identity"
          %444 = wf.reduce max %441 : tensor<?xf64>
          %445 = arith.mulf %101, %444 : f64
          %446 = arith.cmpf ogt, %397, %445 : f64
          %447 = arith.maxnumf %275, %444 : f64
          %448 = arith.extui %446 : i1 to i64
          %449 = arith.addi %276, %448 : i64
          %450 = arith.index_cast %449 : i64 to index
          %451 = arith.cmpi slt, %450, %3 : index
          %452 = arith.addi %450, %34 : index
          %453 = arith.addi %452, %91 : index
          %454 = arith.cmpi slt, %35, %453 : index
          %455 = arith.andi %451, %454 : i1
          %456 = arith.select %455, %453, %450 : index
          %457 = tensor.extract %440[%456, %3] : tensor<?x?xf64>
          %458 = math.absf %457 : f64
          %459 = arith.cmpf ogt, %458, %239 : f64
          %460 = arith.andi %446, %459 : i1
          %461 = arith.cmpi slt, %449, %229 : i64
          %462 = arith.andi %460, %461 : i1
          scf.yield %449, %260, %447, %462, %440, %416 : i64, tensor<?xf32>, f64, i1, tensor<?x?xf64>, tensor<?x?xf64>
        }
        scf.yield %363, %363, %320, %362, %360, %341, %361, %328, %365, %364, %292 : i1, i1, tensor<?xf32>, f64, i64, i1, tensor<?xf32>, f64, tensor<?x?xf64>, tensor<?x?xf64>, tensor<?x?xf32>
      }
      %463 = tensor.splat %37[%92] : tensor<?xf64>
      %464 = arith.subi %265, %16 : i64
      %465 = arith.index_cast %464 : i64 to index
      %466 = arith.subi %35, %465 : index
      %467 = arith.index_cast %466 : index to i64
      %468 = arith.subi %22, %467 : i64
      %469 = arith.subi %22, %468 : i64
      %470 = arith.subi %22, %469 : i64
      %471 = arith.cmpi sgt, %470, %22 : i64
      %472 = arith.index_cast %265 : i64 to index
      %473 = arith.addi %472, %34 : index
      %474 = arith.addi %473, %91 : index
      %475 = arith.cmpi slt, %472, %3 : index
      %476 = arith.minsi %472, %92 : index
      %477 = arith.select %475, %474, %476 : index
      %478 = arith.maxsi %477, %3 : index
      %479 = arith.minsi %478, %92 : index
      %480, %481, %482, %483 = scf.while (%484 = %471, %485 = %22, %486 = %37, %487 = %463) : (i1, i64, f64, tensor<?xf64>) -> (i1, i64, f64, tensor<?xf64>) {
        scf.condition(%484) %484, %485, %486, %487 : i1, i64, f64, tensor<?xf64>
      } do {
      ^bb0(%484: i1, %485: i64, %486: f64, %487: tensor<?xf64>):
        %488 = arith.index_cast %485 : i64 to index
        %489 = arith.muli %488, %35 : index
        %490 = arith.addi %465, %489 : index
        %491 = arith.cmpi slt, %490, %3 : index
        %492 = arith.addi %490, %34 : index
        %493 = arith.addi %492, %91 : index
        %494 = arith.cmpi slt, %35, %493 : index
        %495 = arith.andi %491, %494 : i1
        %496 = arith.select %495, %493, %490 : index
        %497 = tensor.extract %270[%496, %3] : tensor<?x?xf64>
        %498 = arith.mulf %231, %497 : f64
        %499 = tensor.extract_slice %269[%496, 0] [1, %479] [1, 1] : tensor<?x?xf64> to tensor<?xf64>
        %500 = tensor.extract_slice %487[0] [%479] [1] : tensor<?xf64> to tensor<?xf64>
        %501 = wf.map %499, %500 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
        ^bb0(%502: f64, %503: f64):
          %504 = arith.mulf %502, %503 : f64
          wf.yield %504 : f64
        }
        %505 = wf.reduce add %501 : tensor<?xf64>
        %506 = arith.subf %498, %505 : f64
        %507 = tensor.extract %269[%496, %496] : tensor<?x?xf64>
        %508 = arith.divf %506, %507 : f64
        %509 = tensor.splat %508 : tensor<1xf64>
        %510 = tensor.insert_slice %509 into %487[%496] [1] [1] : tensor<1xf64> into tensor<?xf64>
        %511 = math.absf %508 : f64
        %512 = math.absf %486 : f64
        %513 = math.absf %511 : f64
        %514 = arith.maximumf %512, %513 : f64
        %515 = arith.minimumf %512, %513 : f64
        %516 = arith.cmpf oeq, %514, %37 : f64
        %517 = arith.divf %515, %514 : f64
        %518 = arith.mulf %517, %517 : f64
        %519 = arith.addf %53, %518 : f64
        %520 = math.sqrt %519 : f64
        %521 = arith.mulf %514, %520 : f64
        %522 = arith.select %516, %37, %521 : f64
        %523 = math.isinf %486 : f64
        %524 = math.isinf %511 : f64
        %525 = arith.ori %523, %524 : i1
        %526 = arith.select %525, %84, %522 : f64
        %527 = arith.addi %485, %16 : i64
        %528 = arith.cmpi slt, %527, %470 : i64
        scf.yield %528, %527, %526, %510 : i1, i64, f64, tensor<?xf64>
      }
      %529 = tensor.extract_slice %483[0] [%479] [1] : tensor<?xf64> to tensor<?xf64>
      %530 = wf.map %529 : tensor<?xf64> -> tensor<?xf32> {
      ^bb0(%531: f64):
        %532 = arith.truncf %531 : f64 to f32
        wf.yield %532 : f32
      }
      %533 = arith.minsi %472, %34 : index
      %534 = arith.select %475, %473, %533 : index
      %535 = arith.maxsi %534, %3 : index
      %536 = arith.minsi %535, %34 : index
      %537 = arith.cmpi eq, %479, %536 : index
      cf.assert %537, "shapes (?,) and (?, ?) are not aligned"
      %538 = tensor.extract_slice %271[0, 0] [%536, %4] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
      %539 = arith.minsi %479, %536 : index
      %540 = arith.cmpi eq, %479, %539 : index
      cf.assert %540, "could not broadcast one into the other with shapes (?, 1) (?, ?)"
      %541 = tensor.extract_slice %530[0] [%539] [1] : tensor<?xf32> to tensor<?xf32>
      %542 = tensor.empty(%539, %4) : tensor<?x?xf32>
      %543 = linalg.broadcast ins(%541 : tensor<?xf32>) outs(%542 : tensor<?x?xf32>) dimensions = [1]
      %544 = arith.cmpi eq, %536, %539 : index
      cf.assert %544, "could not broadcast one into the other with shapes (?, ?) (?, ?)"
      %545 = tensor.extract_slice %538[0, 0] [%539, %4] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
      %546 = wf.map %543, %545 : tensor<?x?xf32>, tensor<?x?xf32> -> tensor<?x?xf32> {
      ^bb0(%547: f32, %548: f32):
        %549 = arith.mulf %547, %548 : f32
        wf.yield %549 : f32
      }
      %550 = wf.reduce add %546 axes [0] : tensor<?x?xf32>
      %551 = wf.spmv %A, %550 : !matrix32, tensor<?xf32>
      %552 = wf.map %235, %551 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%553: f32, %554: f32):
        %555 = arith.subf %553, %554 : f32
        wf.yield %555 : f32
      }
      %556 = arith.maximumf %233, %264 : f64
      %557 = arith.mulf %556, %482 : f64
      %558 = arith.mulf %102, %231 : f64
      %559 = arith.addf %557, %558 : f64
      %560 = arith.mulf %103, %559 : f64
      %561 = wf.map %552 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%562: f32):
        %563 = math.absf %562 : f32
        wf.yield %563 : f32
      }
      %564 = wf.nrm2 %561 : tensor<?xf32>
      %565 = arith.extf %564 : f32 to f64
      %566 = arith.mulf %104, %231 : f64
      %567 = arith.minimumf %560, %566 : f64
      %568 = arith.subf %231, %567 : f64
      %569 = arith.cmpf olt, %565, %568 : f64
      %570 = wf.map %236, %550 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%571: f32, %572: f32):
        %573 = arith.addf %571, %572 : f32
        wf.yield %573 : f32
      }
      %574 = wf.map %570, %236 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%575: f32, %576: f32):
        %577 = arith.select %569, %575, %576 : f32
        wf.yield %577 : f32
      }
      %578 = wf.map %552, %235 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%579: f32, %580: f32):
        %581 = arith.select %569, %579, %580 : f32
        wf.yield %581 : f32
      }
      %582 = wf.map %552, %232 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%583: f32, %584: f32):
        %585 = arith.select %569, %583, %584 : f32
        wf.yield %585 : f32
      }
      %586 = wf.map %578 : tensor<?xf32> -> tensor<?xf64> {
      ^bb0(%587: f32):
        %588 = arith.extf %587 : f32 to f64
        %589 = arith.mulf %588, %588 : f64
        wf.yield %589 : f64
      }
      %590 = wf.reduce add %586 : tensor<?xf64>
      %591 = math.sqrt %590 : f64
      %592 = arith.mulf %206, %591 : f64
      %593 = wf.map %582 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%594: f32):
        %595 = math.absf %594 : f32
        wf.yield %595 : f32
      }
      %596 = wf.nrm2 %593 : tensor<?xf32>
      %597 = arith.extf %596 : f32 to f64
      %598 = arith.cmpi slt, %265, %229 : i64
      %599 = arith.divf %237, %102 : f64
      %600 = arith.select %598, %599, %237 : f64
      %601 = arith.subi %234, %265 : i64
      %602 = arith.floordivsi %265, %86 : i64
      %603 = arith.select %569, %20, %602 : i64
      %604 = arith.minsi %603, %601 : i64
      %605 = arith.cmpi sgt, %604, %22 : i64
      %606 = arith.cmpf ogt, %592, %202 : f64
      %607 = arith.andi %605, %606 : i1
      scf.yield %607, %604, %592, %597, %582, %556, %601, %578, %574, %600, %271 : i1, i64, f64, f64, tensor<?xf32>, f64, i64, tensor<?xf32>, tensor<?xf32>, f64, tensor<?x?xf32>
    }
    %608 = wf.map %225 : tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%609: f32):
      %610 = arith.extf %609 : f32 to f64
      wf.yield %610 : f64
    }
    %611 = arith.divf %53, %166 : f64
    %612 = wf.map %608 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%613: f64):
      %614 = arith.mulf %613, %611 : f64
      wf.yield %614 : f64
    }
    %615 = wf.map %612 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%616: f64):
      %617 = arith.mulf %616, %105 : f64
      wf.yield %617 : f64
    }
    %618 = wf.map %119 : tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%619: f32):
      %620 = arith.extf %619 : f32 to f64
      wf.yield %620 : f64
    }
    %621 = wf.map %618, %615 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%622: f64, %623: f64):
      %624 = arith.addf %622, %623 : f64
      wf.yield %624 : f64
    }
    %625 = wf.map %621 : tensor<?xf64> -> tensor<?xf32> {
    ^bb0(%626: f64):
      %627 = arith.truncf %626 : f64 to f32
      wf.yield %627 : f32
    }
    %628 = wf.map %625 : tensor<?xf32> -> tensor<?xi1> {
    ^bb0(%629: f32):
      %630 = math.isfinite %629 : f32
      wf.yield %630 : i1
    }
    %631 = wf.map %628, %625, %119 : tensor<?xi1>, tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%632: i1, %633: f32, %634: f32):
      %635 = arith.select %632, %633, %634 : f32
      wf.yield %635 : f32
    }
    %636 = wf.map %119, %631 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%637: f32, %638: f32):
      wf.yield %638 : f32
    }
    %639 = arith.divf %158, %102 : f64
    %640 = arith.cmpf olt, %219, %639 : f64
    %641 = arith.andi %90, %640 : i1
    %642 = arith.mulf %87, %219 : f64
    %643 = arith.select %641, %642, %37 : f64
    %644 = arith.subi %204, %223 : i64
    %645 = arith.addi %120, %16 : i64
    %646 = arith.addi %121, %644 : i64
    scf.yield %198, %636, %645, %646, %643, %180, %184, %185, %186, %191, %227 : i1, tensor<?xf32>, i64, i64, f64, tensor<?xf32>, f64, f64, f64, i64, tensor<?x?xf32>
  }
  %647 = arith.truncf %113 : f64 to f32
  return %112, %110, %647 : tensor<?xf32>, i64, f32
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
  %90 = arith.constant 1.4901161193847656e-08 : f64
  %91 = arith.cmpi slt, %3, %86 : index
  %92 = arith.maxsi %86, %3 : index
  %93 = arith.cmpi eq, %86, %92 : index
  %94 = arith.cmpi slt, %3, %92 : index
  %95 = arith.constant 8.881784197001252e-16 : f64
  cf.assert %91, "index 0 is out of bounds for axis 0"
  %96 = arith.constant 4.0 : f64
  %97 = arith.constant 2.220446049250313e-16 : f64
  %98 = arith.constant 0.99 : f64
  %99 = arith.divf %51, %52 : f64
  %100 = arith.cmpi eq, %4, %5 : index
  cf.assert %100, "operands could not be broadcast together with shapes (?,) (?,)"
  %101, %102, %103, %104, %105, %106, %107, %108, %109, %110, %111 = scf.while (%112 = %0, %113 = %70, %114 = %22, %115 = %22, %116 = %37, %117 = %70, %118 = %78, %119 = %78, %120 = %78, %121 = %22, %122 = %38) : (i1, tensor<?xf64>, i64, i64, f64, tensor<?xf64>, f64, f64, f64, i64, tensor<?x?xf64>) -> (i1, tensor<?xf64>, i64, i64, f64, tensor<?xf64>, f64, f64, f64, i64, tensor<?x?xf64>) {
    scf.condition(%112) %112, %113, %114, %115, %116, %117, %118, %119, %120, %121, %122 : i1, tensor<?xf64>, i64, i64, f64, tensor<?xf64>, f64, f64, f64, i64, tensor<?x?xf64>
  } do {
  ^bb0(%112: i1, %113: tensor<?xf64>, %114: i64, %115: i64, %116: f64, %117: tensor<?xf64>, %118: f64, %119: f64, %120: f64, %121: i64, %122: tensor<?x?xf64>):
    %123 = wf.map %b : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%124: f64):
      %125 = arith.mulf %52, %124 : f64
      wf.yield %125 : f64
    }
    %126 = wf.map %113 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%127: f64):
      %128 = arith.mulf %52, %127 : f64
      wf.yield %128 : f64
    }
    %129 = wf.spmv %A, %126 : !wf.matrix<csr, f64, i32>, tensor<?xf64>
    %130 = wf.map %123, %129 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%131: f64, %132: f64):
      %133 = arith.subf %131, %132 : f64
      wf.yield %133 : f64
    }
    %134 = wf.map %130 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%135: f64):
      %136 = math.absf %135 : f64
      wf.yield %136 : f64
    }
    %137 = wf.nrm2 %134 : tensor<?xf64>
    %138 = wf.map %130 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%139: f64):
      %140 = math.absf %139 : f64
      wf.yield %140 : f64
    }
    %141 = wf.nrm2 %138 : tensor<?xf64>
    %142 = arith.divf %137, %68 : f64
    %143 = math.sqrt %137 : f64
    %144 = math.sqrt %141 : f64
    %145 = arith.mulf %143, %144 : f64
    %146 = arith.maximumf %145, %45 : f64
    %147 = arith.bitcast %146 : f64 to i64
    %148 = arith.andi %147, %48 : i64
    %149 = arith.bitcast %148 : i64 to f64
    %150 = arith.divf %51, %149 : f64
    %151 = wf.map %130 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%152: f64):
      %153 = arith.mulf %150, %152 : f64
      wf.yield %153 : f64
    }
    %154 = wf.map %130 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%155: f64):
      %156 = arith.mulf %150, %155 : f64
      wf.yield %156 : f64
    }
    %157 = arith.cmpi eq, %114, %22 : i64
    %158 = arith.maximumf %120, %75 : f64
    %159 = arith.cmpf ole, %142, %158 : f64
    %160 = arith.cmpf olt, %142, %119 : f64
    %161 = arith.andi %160, %159 : i1
    %162 = arith.ori %157, %161 : i1
    %163 = wf.map %113, %117 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%164: f64, %165: f64):
      %166 = arith.select %162, %164, %165 : f64
      wf.yield %166 : f64
    }
    %167 = arith.select %162, %142, %118 : f64
    %168 = arith.select %162, %142, %119 : f64
    %169 = arith.select %157, %142, %120 : f64
    %170 = arith.divf %119, %81 : f64
    %171 = arith.cmpf olt, %142, %170 : f64
    %172 = arith.andi %162, %171 : i1
    %173 = arith.addi %121, %16 : i64
    %174 = arith.select %172, %22, %173 : i64
    %175 = math.isfinite %142 : f64
    %176 = arith.cmpi slt, %174, %79 : i64
    %177 = arith.andi %175, %176 : i1
    %178 = arith.cmpf ogt, %168, %75 : f64
    %179 = arith.andi %178, %177 : i1
    %180 = arith.cmpi slt, %115, %33 : i64
    %181 = arith.andi %179, %180 : i1
    %182 = arith.select %157, %75, %82 : f64
    %183 = arith.mulf %83, %142 : f64
    %184 = arith.maximumf %116, %183 : f64
    %185 = arith.maximumf %182, %184 : f64
    %186 = arith.subi %33, %115 : i64
    %187 = arith.select %181, %186, %22 : i64
    %188 = arith.mulf %150, %68 : f64
    %189 = arith.divf %51, %188 : f64
    %190 = tensor.splat %37[%4] : tensor<?xf64>
    %191 = wf.map %154 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%192: f64):
      %193 = math.absf %192 : f64
      wf.yield %193 : f64
    }
    %194 = wf.nrm2 %191 : tensor<?xf64>
    %195 = arith.minsi %20, %187 : i64
    %196 = arith.cmpi sgt, %195, %22 : i64
    %197 = arith.cmpf ogt, %142, %185 : f64
    %198 = arith.andi %196, %197 : i1
    %199, %200, %201, %202, %203, %204, %205, %206, %207, %208, %209 = scf.while (%210 = %198, %211 = %195, %212 = %142, %213 = %194, %214 = %154, %215 = %37, %216 = %187, %217 = %151, %218 = %190, %219 = %185, %220 = %122) : (i1, i64, f64, f64, tensor<?xf64>, f64, i64, tensor<?xf64>, tensor<?xf64>, f64, tensor<?x?xf64>) -> (i1, i64, f64, f64, tensor<?xf64>, f64, i64, tensor<?xf64>, tensor<?xf64>, f64, tensor<?x?xf64>) {
      scf.condition(%210) %210, %211, %212, %213, %214, %215, %216, %217, %218, %219, %220 : i1, i64, f64, f64, tensor<?xf64>, f64, i64, tensor<?xf64>, tensor<?xf64>, f64, tensor<?x?xf64>
    } do {
    ^bb0(%210: i1, %211: i64, %212: f64, %213: f64, %214: tensor<?xf64>, %215: f64, %216: i64, %217: tensor<?xf64>, %218: tensor<?xf64>, %219: f64, %220: tensor<?x?xf64>):
      %221 = arith.divf %219, %212 : f64
      %222 = tensor.generate %86 {
      ^bb0(%223: index):
        %224 = arith.index_cast %223 : index to i64
        tensor.yield %224 : i64
      } : tensor<?xi64>
      %225 = tensor.generate %86 {
      ^bb0(%226: index):
        %227 = arith.index_cast %226 : index to i64
        tensor.yield %227 : i64
      } : tensor<?xi64>
      %228 = tensor.empty(%86, %86) : tensor<?x?xi64>
      %229 = linalg.broadcast ins(%225 : tensor<?xi64>) outs(%228 : tensor<?x?xi64>) dimensions = [0]
      %230 = linalg.broadcast ins(%222 : tensor<?xi64>) outs(%228 : tensor<?x?xi64>) dimensions = [1]
      %231 = wf.map %229, %230 : tensor<?x?xi64>, tensor<?x?xi64> -> tensor<?x?xi64> {
      ^bb0(%232: i64, %233: i64):
        %234 = arith.subi %232, %233 : i64
        wf.yield %234 : i64
      }
      %235 = wf.map %231 : tensor<?x?xi64> -> tensor<?x?xi1> {
      ^bb0(%236: i64):
        %237 = arith.cmpi eq, %236, %22 : i64
        wf.yield %237 : i1
      }
      %238 = wf.map %235 : tensor<?x?xi1> -> tensor<?x?xf64> {
      ^bb0(%239: i1):
        %240 = arith.uitofp %239 : i1 to f64
        wf.yield %240 : f64
      }
      %241 = tensor.splat %37[%86, %86] : tensor<?x?xf64>
      %242 = tensor.splat %37[%34] : tensor<?xf64>
      %243, %244, %245, %246, %247, %248, %249, %250, %251, %252, %253 = scf.while (%254 = %0, %255 = %0, %256 = %214, %257 = %37, %258 = %22, %259 = %0, %260 = %242, %261 = %213, %262 = %241, %263 = %238, %264 = %220) : (i1, i1, tensor<?xf64>, f64, i64, i1, tensor<?xf64>, f64, tensor<?x?xf64>, tensor<?x?xf64>, tensor<?x?xf64>) -> (i1, i1, tensor<?xf64>, f64, i64, i1, tensor<?xf64>, f64, tensor<?x?xf64>, tensor<?x?xf64>, tensor<?x?xf64>) {
        scf.condition(%254) %254, %255, %256, %257, %258, %259, %260, %261, %262, %263, %264 : i1, i1, tensor<?xf64>, f64, i64, i1, tensor<?xf64>, f64, tensor<?x?xf64>, tensor<?x?xf64>, tensor<?x?xf64>
      } do {
      ^bb0(%254: i1, %255: i1, %256: tensor<?xf64>, %257: f64, %258: i64, %259: i1, %260: tensor<?xf64>, %261: f64, %262: tensor<?x?xf64>, %263: tensor<?x?xf64>, %264: tensor<?x?xf64>):
        %265 = arith.divf %51, %261 : f64
        %266 = arith.index_cast %258 : i64 to index
        %267 = arith.cmpi slt, %266, %3 : index
        %268 = arith.addi %266, %34 : index
        %269 = arith.cmpi slt, %35, %268 : index
        %270 = arith.andi %267, %269 : i1
        %271 = arith.select %270, %268, %266 : index
        %272, %273 = scf.if %259 -> (tensor<?xf64>, tensor<?x?xf64>) {
          %274 = wf.map %256 : tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%275: f64):
            %276 = arith.mulf %265, %275 : f64
            wf.yield %276 : f64
          }
          %277 = tensor.insert_slice %274 into %264[%271, 0] [1, %4] [1, 1] : tensor<?xf64> into tensor<?x?xf64>
          %278 = wf.spmv %A, %274 : !wf.matrix<csr, f64, i32>, tensor<?xf64>
          scf.yield %278, %277 : tensor<?xf64>, tensor<?x?xf64>
        } else {
          scf.yield %256, %264 : tensor<?xf64>, tensor<?x?xf64>
        }
        %279 = arith.addi %258, %16 : i64
        %280 = arith.index_cast %279 : i64 to index
        %281 = arith.addi %280, %34 : index
        %282 = arith.cmpi slt, %280, %3 : index
        %283 = arith.minsi %280, %34 : index
        %284 = arith.select %282, %281, %283 : index
        %285 = arith.maxsi %284, %3 : index
        %286 = arith.minsi %285, %34 : index
        %287 = tensor.extract_slice %273[0, 0] [%286, %4] [1, 1] : tensor<?x?xf64> to tensor<?x?xf64>
        %288 = tensor.empty(%286, %4) : tensor<?x?xf64>
        %289 = linalg.broadcast ins(%272 : tensor<?xf64>) outs(%288 : tensor<?x?xf64>) dimensions = [0]
        %290 = wf.map %287, %289 : tensor<?x?xf64>, tensor<?x?xf64> -> tensor<?x?xf64> {
        ^bb0(%291: f64, %292: f64):
          %293 = arith.mulf %291, %292 : f64
          wf.yield %293 : f64
        }
        %294 = wf.reduce add %290 axes [1] : tensor<?x?xf64>
        %295 = linalg.broadcast ins(%294 : tensor<?xf64>) outs(%288 : tensor<?x?xf64>) dimensions = [1]
        %296 = wf.map %295, %287 : tensor<?x?xf64>, tensor<?x?xf64> -> tensor<?x?xf64> {
        ^bb0(%297: f64, %298: f64):
          %299 = arith.mulf %297, %298 : f64
          wf.yield %299 : f64
        }
        %300 = wf.reduce add %296 axes [0] : tensor<?x?xf64>
        %301 = wf.map %272, %300 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
        ^bb0(%302: f64, %303: f64):
          %304 = arith.subf %302, %303 : f64
          wf.yield %304 : f64
        }
        %305 = wf.map %301 : tensor<?xf64> -> tensor<?xf64> {
        ^bb0(%306: f64):
          %307 = math.absf %306 : f64
          wf.yield %307 : f64
        }
        %308 = wf.nrm2 %305 : tensor<?xf64>
        %309 = wf.reduce add %287 axes [0] : tensor<?x?xf64>
        %310 = wf.map %309, %301 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
        ^bb0(%311: f64, %312: f64):
          %313 = arith.mulf %311, %312 : f64
          wf.yield %313 : f64
        }
        %314 = wf.reduce add %310 : tensor<?xf64>
        %315 = math.absf %314 : f64
        %316 = arith.mulf %90, %308 : f64
        %317 = arith.cmpf ogt, %315, %316 : f64
        %318 = arith.andi %259, %317 : i1
        %319 = arith.xori %318, %0 : i1
        %320 = arith.addi %281, %85 : index
        %321 = arith.minsi %280, %86 : index
        %322 = arith.select %282, %320, %321 : index
        %323 = arith.maxsi %322, %3 : index
        %324 = arith.minsi %323, %86 : index
        %325 = arith.cmpi eq, %286, %324 : index
        %326 = arith.minsi %324, %286 : index
        %327 = arith.cmpi eq, %324, %326 : index
        %328 = arith.cmpi eq, %286, %326 : index
        %329 = arith.addi %268, %85 : index
        %330 = arith.cmpi slt, %35, %329 : index
        %331 = arith.andi %267, %330 : i1
        %332 = arith.select %331, %329, %266 : index
        %333 = math.absf %308 : f64
        %334 = math.isinf %308 : f64
        %335 = arith.cmpi slt, %35, %320 : index
        %336 = arith.andi %282, %335 : i1
        %337 = arith.select %336, %320, %280 : index
        %338, %339, %340, %341, %342, %343 = scf.if %318 -> (i64, tensor<?xf64>, f64, i1, tensor<?x?xf64>, tensor<?x?xf64>) {
          %344 = tensor.insert_slice %294 into %260[0] [%286] [1] : tensor<?xf64> into tensor<?xf64>
          scf.yield %258, %344, %257, %255, %263, %262 : i64, tensor<?xf64>, f64, i1, tensor<?x?xf64>, tensor<?x?xf64>
        } else {
          %345 = tensor.extract_slice %260[0] [%286] [1] : tensor<?xf64> to tensor<?xf64>
          %346 = wf.map %345, %294 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%347: f64, %348: f64):
            %349 = arith.addf %347, %348 : f64
            wf.yield %349 : f64
          }
          cf.assert %325, "shapes (?, ?) and (?,) are not aligned"
          %350 = tensor.extract_slice %263[0, 0] [%86, %324] [1, 1] : tensor<?x?xf64> to tensor<?x?xf64>
          cf.assert %327, "could not broadcast one into the other with shapes (?, ?) (?, ?)"
          %351 = tensor.extract_slice %350[0, 0] [%86, %326] [1, 1] : tensor<?x?xf64> to tensor<?x?xf64>
          cf.assert %328, "could not broadcast one into the other with shapes (1, ?) (?, ?)"
          %352 = tensor.extract_slice %346[0] [%326] [1] : tensor<?xf64> to tensor<?xf64>
          %353 = tensor.empty(%86, %326) : tensor<?x?xf64>
          %354 = linalg.broadcast ins(%352 : tensor<?xf64>) outs(%353 : tensor<?x?xf64>) dimensions = [0]
          %355 = wf.map %351, %354 : tensor<?x?xf64>, tensor<?x?xf64> -> tensor<?x?xf64> {
          ^bb0(%356: f64, %357: f64):
            %358 = arith.mulf %356, %357 : f64
            wf.yield %358 : f64
          }
          %359 = wf.reduce add %355 axes [1] : tensor<?x?xf64>
          %360 = tensor.extract %359[%332] : tensor<?xf64>
          %361 = math.absf %360 : f64
          %362 = math.absf %361 : f64
          %363 = arith.maximumf %362, %333 : f64
          %364 = arith.minimumf %362, %333 : f64
          %365 = arith.cmpf oeq, %363, %37 : f64
          %366 = arith.divf %364, %363 : f64
          %367 = arith.mulf %366, %366 : f64
          %368 = arith.addf %51, %367 : f64
          %369 = math.sqrt %368 : f64
          %370 = arith.mulf %363, %369 : f64
          %371 = arith.select %365, %37, %370 : f64
          %372 = math.isinf %361 : f64
          %373 = arith.ori %372, %334 : i1
          %374 = arith.select %373, %78, %371 : f64
          %375 = arith.divf %360, %374 : f64
          %376 = arith.divf %308, %374 : f64
          %377 = tensor.generate %92 {
          ^bb0(%378: index):
            %379 = arith.index_cast %378 : index to i64
            tensor.yield %379 : i64
          } : tensor<?xi64>
          %380 = wf.map %377 : tensor<?xi64> -> tensor<?xi64> {
          ^bb0(%381: i64):
            %382 = arith.muli %381, %16 : i64
            wf.yield %382 : i64
          }
          %383 = wf.map %380 : tensor<?xi64> -> tensor<?xi64> {
          ^bb0(%384: i64):
            %385 = arith.addi %384, %22 : i64
            wf.yield %385 : i64
          }
          %386 = wf.map %383 : tensor<?xi64> -> tensor<?xi1> {
          ^bb0(%387: i64):
            %388 = arith.cmpi eq, %387, %258 : i64
            wf.yield %388 : i1
          }
          cf.assert %93, "operands could not be broadcast together with shapes (?,) () (?,)"
          %389 = wf.map %386, %359 : tensor<?xi1>, tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%390: i1, %391: f64):
            %392 = arith.select %390, %374, %391 : f64
            wf.yield %392 : f64
          }
          %393 = tensor.insert_slice %389 into %262[0, %332] [%86, 1] [1, 1] : tensor<?xf64> into tensor<?x?xf64>
          %394 = tensor.extract_slice %263[%332, 0] [1, %86] [1, 1] : tensor<?x?xf64> to tensor<?xf64>
          %395 = wf.map %394 : tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%396: f64):
            %397 = arith.mulf %375, %396 : f64
            wf.yield %397 : f64
          }
          %398 = tensor.extract_slice %263[%337, 0] [1, %86] [1, 1] : tensor<?x?xf64> to tensor<?xf64>
          %399 = wf.map %398 : tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%400: f64):
            %401 = arith.mulf %376, %400 : f64
            wf.yield %401 : f64
          }
          %402 = wf.map %395, %399 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%403: f64, %404: f64):
            %405 = arith.addf %403, %404 : f64
            wf.yield %405 : f64
          }
          %406 = wf.map %398 : tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%407: f64):
            %408 = arith.mulf %375, %407 : f64
            wf.yield %408 : f64
          }
          %409 = wf.map %394 : tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%410: f64):
            %411 = arith.mulf %376, %410 : f64
            wf.yield %411 : f64
          }
          %412 = wf.map %406, %409 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%413: f64, %414: f64):
            %415 = arith.subf %413, %414 : f64
            wf.yield %415 : f64
          }
          %416 = tensor.insert_slice %402 into %263[%332, 0] [1, %86] [1, 1] : tensor<?xf64> into tensor<?x?xf64>
          %417 = tensor.insert_slice %412 into %416[%337, 0] [1, %86] [1, 1] : tensor<?xf64> into tensor<?x?xf64>
          %418 = wf.map %389 : tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%419: f64):
            %420 = math.absf %419 : f64
            wf.yield %420 : f64
          }
          cf.assert %94, "maximum of an empty array, which has no identity"
          %421 = wf.reduce max %418 : tensor<?xf64>
          %422 = arith.mulf %95, %421 : f64
          %423 = arith.cmpf ogt, %374, %422 : f64
          %424 = arith.maxnumf %257, %421 : f64
          %425 = arith.extui %423 : i1 to i64
          %426 = arith.addi %258, %425 : i64
          %427 = arith.index_cast %426 : i64 to index
          %428 = arith.cmpi slt, %427, %3 : index
          %429 = arith.addi %427, %34 : index
          %430 = arith.addi %429, %85 : index
          %431 = arith.cmpi slt, %35, %430 : index
          %432 = arith.andi %428, %431 : i1
          %433 = arith.select %432, %430, %427 : index
          %434 = tensor.extract %417[%433, %3] : tensor<?x?xf64>
          %435 = math.absf %434 : f64
          %436 = arith.cmpf ogt, %435, %221 : f64
          %437 = arith.andi %423, %436 : i1
          %438 = arith.cmpi slt, %426, %211 : i64
          %439 = arith.andi %437, %438 : i1
          scf.yield %426, %242, %424, %439, %417, %393 : i64, tensor<?xf64>, f64, i1, tensor<?x?xf64>, tensor<?x?xf64>
        }
        scf.yield %341, %341, %301, %340, %338, %319, %339, %308, %343, %342, %273 : i1, i1, tensor<?xf64>, f64, i64, i1, tensor<?xf64>, f64, tensor<?x?xf64>, tensor<?x?xf64>, tensor<?x?xf64>
      }
      %440 = tensor.splat %37[%86] : tensor<?xf64>
      %441 = arith.subi %247, %16 : i64
      %442 = arith.index_cast %441 : i64 to index
      %443 = arith.subi %35, %442 : index
      %444 = arith.index_cast %443 : index to i64
      %445 = arith.subi %22, %444 : i64
      %446 = arith.subi %22, %445 : i64
      %447 = arith.subi %22, %446 : i64
      %448 = arith.cmpi sgt, %447, %22 : i64
      %449 = arith.index_cast %247 : i64 to index
      %450 = arith.addi %449, %34 : index
      %451 = arith.addi %450, %85 : index
      %452 = arith.cmpi slt, %449, %3 : index
      %453 = arith.minsi %449, %86 : index
      %454 = arith.select %452, %451, %453 : index
      %455 = arith.maxsi %454, %3 : index
      %456 = arith.minsi %455, %86 : index
      %457, %458, %459, %460 = scf.while (%461 = %448, %462 = %22, %463 = %37, %464 = %440) : (i1, i64, f64, tensor<?xf64>) -> (i1, i64, f64, tensor<?xf64>) {
        scf.condition(%461) %461, %462, %463, %464 : i1, i64, f64, tensor<?xf64>
      } do {
      ^bb0(%461: i1, %462: i64, %463: f64, %464: tensor<?xf64>):
        %465 = arith.index_cast %462 : i64 to index
        %466 = arith.muli %465, %35 : index
        %467 = arith.addi %442, %466 : index
        %468 = arith.cmpi slt, %467, %3 : index
        %469 = arith.addi %467, %34 : index
        %470 = arith.addi %469, %85 : index
        %471 = arith.cmpi slt, %35, %470 : index
        %472 = arith.andi %468, %471 : i1
        %473 = arith.select %472, %470, %467 : index
        %474 = tensor.extract %252[%473, %3] : tensor<?x?xf64>
        %475 = arith.mulf %213, %474 : f64
        %476 = tensor.extract_slice %251[%473, 0] [1, %456] [1, 1] : tensor<?x?xf64> to tensor<?xf64>
        %477 = tensor.extract_slice %464[0] [%456] [1] : tensor<?xf64> to tensor<?xf64>
        %478 = wf.map %476, %477 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
        ^bb0(%479: f64, %480: f64):
          %481 = arith.mulf %479, %480 : f64
          wf.yield %481 : f64
        }
        %482 = wf.reduce add %478 : tensor<?xf64>
        %483 = arith.subf %475, %482 : f64
        %484 = tensor.extract %251[%473, %473] : tensor<?x?xf64>
        %485 = arith.divf %483, %484 : f64
        %486 = tensor.splat %485 : tensor<1xf64>
        %487 = tensor.insert_slice %486 into %464[%473] [1] [1] : tensor<1xf64> into tensor<?xf64>
        %488 = math.absf %485 : f64
        %489 = math.absf %463 : f64
        %490 = math.absf %488 : f64
        %491 = arith.maximumf %489, %490 : f64
        %492 = arith.minimumf %489, %490 : f64
        %493 = arith.cmpf oeq, %491, %37 : f64
        %494 = arith.divf %492, %491 : f64
        %495 = arith.mulf %494, %494 : f64
        %496 = arith.addf %51, %495 : f64
        %497 = math.sqrt %496 : f64
        %498 = arith.mulf %491, %497 : f64
        %499 = arith.select %493, %37, %498 : f64
        %500 = math.isinf %463 : f64
        %501 = math.isinf %488 : f64
        %502 = arith.ori %500, %501 : i1
        %503 = arith.select %502, %78, %499 : f64
        %504 = arith.addi %462, %16 : i64
        %505 = arith.cmpi slt, %504, %447 : i64
        scf.yield %505, %504, %503, %487 : i1, i64, f64, tensor<?xf64>
      }
      %506 = tensor.extract_slice %460[0] [%456] [1] : tensor<?xf64> to tensor<?xf64>
      %507 = arith.minsi %449, %34 : index
      %508 = arith.select %452, %450, %507 : index
      %509 = arith.maxsi %508, %3 : index
      %510 = arith.minsi %509, %34 : index
      %511 = arith.cmpi eq, %456, %510 : index
      cf.assert %511, "shapes (?,) and (?, ?) are not aligned"
      %512 = tensor.extract_slice %253[0, 0] [%510, %4] [1, 1] : tensor<?x?xf64> to tensor<?x?xf64>
      %513 = arith.minsi %456, %510 : index
      %514 = arith.cmpi eq, %456, %513 : index
      cf.assert %514, "could not broadcast one into the other with shapes (?, 1) (?, ?)"
      %515 = tensor.extract_slice %506[0] [%513] [1] : tensor<?xf64> to tensor<?xf64>
      %516 = tensor.empty(%513, %4) : tensor<?x?xf64>
      %517 = linalg.broadcast ins(%515 : tensor<?xf64>) outs(%516 : tensor<?x?xf64>) dimensions = [1]
      %518 = arith.cmpi eq, %510, %513 : index
      cf.assert %518, "could not broadcast one into the other with shapes (?, ?) (?, ?)"
      %519 = tensor.extract_slice %512[0, 0] [%513, %4] [1, 1] : tensor<?x?xf64> to tensor<?x?xf64>
      %520 = wf.map %517, %519 : tensor<?x?xf64>, tensor<?x?xf64> -> tensor<?x?xf64> {
      ^bb0(%521: f64, %522: f64):
        %523 = arith.mulf %521, %522 : f64
        wf.yield %523 : f64
      }
      %524 = wf.reduce add %520 axes [0] : tensor<?x?xf64>
      %525 = wf.spmv %A, %524 : !wf.matrix<csr, f64, i32>, tensor<?xf64>
      %526 = wf.map %217, %525 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%527: f64, %528: f64):
        %529 = arith.subf %527, %528 : f64
        wf.yield %529 : f64
      }
      %530 = arith.maximumf %215, %246 : f64
      %531 = arith.mulf %530, %459 : f64
      %532 = arith.mulf %96, %213 : f64
      %533 = arith.addf %531, %532 : f64
      %534 = arith.mulf %97, %533 : f64
      %535 = wf.map %526 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%536: f64):
        %537 = math.absf %536 : f64
        wf.yield %537 : f64
      }
      %538 = wf.nrm2 %535 : tensor<?xf64>
      %539 = arith.mulf %98, %213 : f64
      %540 = arith.minimumf %534, %539 : f64
      %541 = arith.subf %213, %540 : f64
      %542 = arith.cmpf olt, %538, %541 : f64
      %543 = wf.map %218, %524 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%544: f64, %545: f64):
        %546 = arith.addf %544, %545 : f64
        wf.yield %546 : f64
      }
      %547 = wf.map %543, %218 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%548: f64, %549: f64):
        %550 = arith.select %542, %548, %549 : f64
        wf.yield %550 : f64
      }
      %551 = wf.map %526, %217 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%552: f64, %553: f64):
        %554 = arith.select %542, %552, %553 : f64
        wf.yield %554 : f64
      }
      %555 = wf.map %526, %214 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%556: f64, %557: f64):
        %558 = arith.select %542, %556, %557 : f64
        wf.yield %558 : f64
      }
      %559 = wf.map %551 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%560: f64):
        %561 = arith.mulf %560, %560 : f64
        wf.yield %561 : f64
      }
      %562 = wf.reduce add %559 : tensor<?xf64>
      %563 = math.sqrt %562 : f64
      %564 = arith.mulf %189, %563 : f64
      %565 = wf.map %555 : tensor<?xf64> -> tensor<?xf64> {
      ^bb0(%566: f64):
        %567 = math.absf %566 : f64
        wf.yield %567 : f64
      }
      %568 = wf.nrm2 %565 : tensor<?xf64>
      %569 = arith.cmpi slt, %247, %211 : i64
      %570 = arith.divf %219, %96 : f64
      %571 = arith.select %569, %570, %219 : f64
      %572 = arith.subi %216, %247 : i64
      %573 = arith.floordivsi %247, %80 : i64
      %574 = arith.select %542, %20, %573 : i64
      %575 = arith.minsi %574, %572 : i64
      %576 = arith.cmpi sgt, %575, %22 : i64
      %577 = arith.cmpf ogt, %564, %185 : f64
      %578 = arith.andi %576, %577 : i1
      scf.yield %578, %575, %564, %568, %555, %530, %572, %551, %547, %571, %253 : i1, i64, f64, f64, tensor<?xf64>, f64, i64, tensor<?xf64>, tensor<?xf64>, f64, tensor<?x?xf64>
    }
    %579 = arith.divf %51, %150 : f64
    %580 = wf.map %207 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%581: f64):
      %582 = arith.mulf %581, %579 : f64
      wf.yield %582 : f64
    }
    %583 = wf.map %580 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%584: f64):
      %585 = arith.mulf %584, %99 : f64
      wf.yield %585 : f64
    }
    %586 = wf.map %113, %583 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%587: f64, %588: f64):
      %589 = arith.addf %587, %588 : f64
      wf.yield %589 : f64
    }
    %590 = wf.map %586 : tensor<?xf64> -> tensor<?xi1> {
    ^bb0(%591: f64):
      %592 = math.isfinite %591 : f64
      wf.yield %592 : i1
    }
    %593 = wf.map %590, %586, %113 : tensor<?xi1>, tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%594: i1, %595: f64, %596: f64):
      %597 = arith.select %594, %595, %596 : f64
      wf.yield %597 : f64
    }
    %598 = wf.map %113, %593 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%599: f64, %600: f64):
      wf.yield %600 : f64
    }
    %601 = arith.divf %142, %96 : f64
    %602 = arith.cmpf olt, %201, %601 : f64
    %603 = arith.andi %84, %602 : i1
    %604 = arith.mulf %81, %201 : f64
    %605 = arith.select %603, %604, %37 : f64
    %606 = arith.subi %187, %205 : i64
    %607 = arith.addi %114, %16 : i64
    %608 = arith.addi %115, %606 : i64
    scf.yield %181, %598, %607, %608, %605, %163, %167, %168, %169, %174, %209 : i1, tensor<?xf64>, i64, i64, f64, tensor<?xf64>, f64, f64, f64, i64, tensor<?x?xf64>
  }
  return %106, %104, %107 : tensor<?xf64>, i64, f64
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
  %96 = arith.constant 0.00034526698300124393 : f64
  %97 = arith.cmpi slt, %3, %92 : index
  %98 = arith.maxsi %92, %3 : index
  %99 = arith.cmpi eq, %92, %98 : index
  %100 = arith.cmpi slt, %3, %98 : index
  %101 = arith.constant 4.76837158203125e-07 : f64
  cf.assert %97, "index 0 is out of bounds for axis 0"
  %102 = arith.constant 4.0 : f64
  %103 = arith.constant 1.1920928955078125e-07 : f64
  %104 = arith.constant 0.99 : f64
  %105 = arith.divf %53, %54 : f64
  %106 = arith.cmpi eq, %4, %5 : index
  cf.assert %106, "operands could not be broadcast together with shapes (?,) (?,)"
  %107, %108, %109, %110, %111, %112, %113, %114, %115, %116, %117 = scf.while (%118 = %0, %119 = %75, %120 = %22, %121 = %22, %122 = %37, %123 = %75, %124 = %84, %125 = %84, %126 = %84, %127 = %22, %128 = %39) : (i1, tensor<?xf32>, i64, i64, f64, tensor<?xf32>, f64, f64, f64, i64, tensor<?x?xf32>) -> (i1, tensor<?xf32>, i64, i64, f64, tensor<?xf32>, f64, f64, f64, i64, tensor<?x?xf32>) {
    scf.condition(%118) %118, %119, %120, %121, %122, %123, %124, %125, %126, %127, %128 : i1, tensor<?xf32>, i64, i64, f64, tensor<?xf32>, f64, f64, f64, i64, tensor<?x?xf32>
  } do {
  ^bb0(%118: i1, %119: tensor<?xf32>, %120: i64, %121: i64, %122: f64, %123: tensor<?xf32>, %124: f64, %125: f64, %126: f64, %127: i64, %128: tensor<?x?xf32>):
    %129 = wf.map %b : tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%130: f32):
      %131 = arith.extf %130 : f32 to f64
      wf.yield %131 : f64
    }
    %132 = wf.map %129 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%133: f64):
      %134 = arith.mulf %54, %133 : f64
      wf.yield %134 : f64
    }
    %135 = wf.map %119 : tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%136: f32):
      %137 = arith.extf %136 : f32 to f64
      wf.yield %137 : f64
    }
    %138 = wf.map %135 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%139: f64):
      %140 = arith.mulf %54, %139 : f64
      wf.yield %140 : f64
    }
    %141 = wf.spmv %A, %138 : !wf.matrix<csr, f32, i32>, tensor<?xf64>
    %142 = wf.map %132, %141 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%143: f64, %144: f64):
      %145 = arith.subf %143, %144 : f64
      wf.yield %145 : f64
    }
    %146 = wf.map %142 : tensor<?xf64> -> tensor<?xf32> {
    ^bb0(%147: f64):
      %148 = arith.truncf %147 : f64 to f32
      wf.yield %148 : f32
    }
    %149 = wf.map %142 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%150: f64):
      %151 = math.absf %150 : f64
      wf.yield %151 : f64
    }
    %152 = wf.nrm2 %149 : tensor<?xf64>
    %153 = wf.map %146 : tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%154: f32):
      %155 = math.absf %154 : f32
      wf.yield %155 : f32
    }
    %156 = wf.nrm2 %153 : tensor<?xf32>
    %157 = arith.extf %156 : f32 to f64
    %158 = arith.divf %152, %73 : f64
    %159 = math.sqrt %152 : f64
    %160 = math.sqrt %157 : f64
    %161 = arith.mulf %159, %160 : f64
    %162 = arith.maximumf %161, %47 : f64
    %163 = arith.bitcast %162 : f64 to i64
    %164 = arith.andi %163, %50 : i64
    %165 = arith.bitcast %164 : i64 to f64
    %166 = arith.divf %53, %165 : f64
    %167 = arith.truncf %166 : f64 to f32
    %168 = wf.map %146 : tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%169: f32):
      %170 = arith.mulf %167, %169 : f32
      wf.yield %170 : f32
    }
    %171 = wf.map %146 : tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%172: f32):
      %173 = arith.mulf %167, %172 : f32
      wf.yield %173 : f32
    }
    %174 = arith.cmpi eq, %120, %22 : i64
    %175 = arith.maximumf %126, %81 : f64
    %176 = arith.cmpf ole, %158, %175 : f64
    %177 = arith.cmpf olt, %158, %125 : f64
    %178 = arith.andi %177, %176 : i1
    %179 = arith.ori %174, %178 : i1
    %180 = wf.map %119, %123 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%181: f32, %182: f32):
      %183 = arith.select %179, %181, %182 : f32
      wf.yield %183 : f32
    }
    %184 = arith.select %179, %158, %124 : f64
    %185 = arith.select %179, %158, %125 : f64
    %186 = arith.select %174, %158, %126 : f64
    %187 = arith.divf %125, %87 : f64
    %188 = arith.cmpf olt, %158, %187 : f64
    %189 = arith.andi %179, %188 : i1
    %190 = arith.addi %127, %16 : i64
    %191 = arith.select %189, %22, %190 : i64
    %192 = math.isfinite %158 : f64
    %193 = arith.cmpi slt, %191, %85 : i64
    %194 = arith.andi %192, %193 : i1
    %195 = arith.cmpf ogt, %185, %81 : f64
    %196 = arith.andi %195, %194 : i1
    %197 = arith.cmpi slt, %121, %33 : i64
    %198 = arith.andi %196, %197 : i1
    %199 = arith.select %174, %81, %88 : f64
    %200 = arith.mulf %89, %158 : f64
    %201 = arith.maximumf %122, %200 : f64
    %202 = arith.maximumf %199, %201 : f64
    %203 = arith.subi %33, %121 : i64
    %204 = arith.select %198, %203, %22 : i64
    %205 = arith.mulf %166, %73 : f64
    %206 = arith.divf %53, %205 : f64
    %207 = tensor.splat %38[%4] : tensor<?xf32>
    %208 = wf.map %171 : tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%209: f32):
      %210 = math.absf %209 : f32
      wf.yield %210 : f32
    }
    %211 = wf.nrm2 %208 : tensor<?xf32>
    %212 = arith.extf %211 : f32 to f64
    %213 = arith.minsi %20, %204 : i64
    %214 = arith.cmpi sgt, %213, %22 : i64
    %215 = arith.cmpf ogt, %158, %202 : f64
    %216 = arith.andi %214, %215 : i1
    %217, %218, %219, %220, %221, %222, %223, %224, %225, %226, %227 = scf.while (%228 = %216, %229 = %213, %230 = %158, %231 = %212, %232 = %171, %233 = %37, %234 = %204, %235 = %168, %236 = %207, %237 = %202, %238 = %128) : (i1, i64, f64, f64, tensor<?xf32>, f64, i64, tensor<?xf32>, tensor<?xf32>, f64, tensor<?x?xf32>) -> (i1, i64, f64, f64, tensor<?xf32>, f64, i64, tensor<?xf32>, tensor<?xf32>, f64, tensor<?x?xf32>) {
      scf.condition(%228) %228, %229, %230, %231, %232, %233, %234, %235, %236, %237, %238 : i1, i64, f64, f64, tensor<?xf32>, f64, i64, tensor<?xf32>, tensor<?xf32>, f64, tensor<?x?xf32>
    } do {
    ^bb0(%228: i1, %229: i64, %230: f64, %231: f64, %232: tensor<?xf32>, %233: f64, %234: i64, %235: tensor<?xf32>, %236: tensor<?xf32>, %237: f64, %238: tensor<?x?xf32>):
      %239 = arith.divf %237, %230 : f64
      %240 = tensor.generate %92 {
      ^bb0(%241: index):
        %242 = arith.index_cast %241 : index to i64
        tensor.yield %242 : i64
      } : tensor<?xi64>
      %243 = tensor.generate %92 {
      ^bb0(%244: index):
        %245 = arith.index_cast %244 : index to i64
        tensor.yield %245 : i64
      } : tensor<?xi64>
      %246 = tensor.empty(%92, %92) : tensor<?x?xi64>
      %247 = linalg.broadcast ins(%243 : tensor<?xi64>) outs(%246 : tensor<?x?xi64>) dimensions = [0]
      %248 = linalg.broadcast ins(%240 : tensor<?xi64>) outs(%246 : tensor<?x?xi64>) dimensions = [1]
      %249 = wf.map %247, %248 : tensor<?x?xi64>, tensor<?x?xi64> -> tensor<?x?xi64> {
      ^bb0(%250: i64, %251: i64):
        %252 = arith.subi %250, %251 : i64
        wf.yield %252 : i64
      }
      %253 = wf.map %249 : tensor<?x?xi64> -> tensor<?x?xi1> {
      ^bb0(%254: i64):
        %255 = arith.cmpi eq, %254, %22 : i64
        wf.yield %255 : i1
      }
      %256 = wf.map %253 : tensor<?x?xi1> -> tensor<?x?xf64> {
      ^bb0(%257: i1):
        %258 = arith.uitofp %257 : i1 to f64
        wf.yield %258 : f64
      }
      %259 = tensor.splat %37[%92, %92] : tensor<?x?xf64>
      %260 = tensor.splat %38[%34] : tensor<?xf32>
      %261, %262, %263, %264, %265, %266, %267, %268, %269, %270, %271 = scf.while (%272 = %0, %273 = %0, %274 = %232, %275 = %37, %276 = %22, %277 = %0, %278 = %260, %279 = %231, %280 = %259, %281 = %256, %282 = %238) : (i1, i1, tensor<?xf32>, f64, i64, i1, tensor<?xf32>, f64, tensor<?x?xf64>, tensor<?x?xf64>, tensor<?x?xf32>) -> (i1, i1, tensor<?xf32>, f64, i64, i1, tensor<?xf32>, f64, tensor<?x?xf64>, tensor<?x?xf64>, tensor<?x?xf32>) {
        scf.condition(%272) %272, %273, %274, %275, %276, %277, %278, %279, %280, %281, %282 : i1, i1, tensor<?xf32>, f64, i64, i1, tensor<?xf32>, f64, tensor<?x?xf64>, tensor<?x?xf64>, tensor<?x?xf32>
      } do {
      ^bb0(%272: i1, %273: i1, %274: tensor<?xf32>, %275: f64, %276: i64, %277: i1, %278: tensor<?xf32>, %279: f64, %280: tensor<?x?xf64>, %281: tensor<?x?xf64>, %282: tensor<?x?xf32>):
        %283 = arith.divf %53, %279 : f64
        %284 = arith.truncf %283 : f64 to f32
        %285 = arith.index_cast %276 : i64 to index
        %286 = arith.cmpi slt, %285, %3 : index
        %287 = arith.addi %285, %34 : index
        %288 = arith.cmpi slt, %35, %287 : index
        %289 = arith.andi %286, %288 : i1
        %290 = arith.select %289, %287, %285 : index
        %291, %292 = scf.if %277 -> (tensor<?xf32>, tensor<?x?xf32>) {
          %293 = wf.map %274 : tensor<?xf32> -> tensor<?xf32> {
          ^bb0(%294: f32):
            %295 = arith.mulf %284, %294 : f32
            wf.yield %295 : f32
          }
          %296 = tensor.insert_slice %293 into %282[%290, 0] [1, %4] [1, 1] : tensor<?xf32> into tensor<?x?xf32>
          %297 = wf.spmv %A, %293 : !wf.matrix<csr, f32, i32>, tensor<?xf32>
          scf.yield %297, %296 : tensor<?xf32>, tensor<?x?xf32>
        } else {
          scf.yield %274, %282 : tensor<?xf32>, tensor<?x?xf32>
        }
        %298 = arith.addi %276, %16 : i64
        %299 = arith.index_cast %298 : i64 to index
        %300 = arith.addi %299, %34 : index
        %301 = arith.cmpi slt, %299, %3 : index
        %302 = arith.minsi %299, %34 : index
        %303 = arith.select %301, %300, %302 : index
        %304 = arith.maxsi %303, %3 : index
        %305 = arith.minsi %304, %34 : index
        %306 = tensor.extract_slice %292[0, 0] [%305, %4] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
        %307 = tensor.empty(%305, %4) : tensor<?x?xf32>
        %308 = linalg.broadcast ins(%291 : tensor<?xf32>) outs(%307 : tensor<?x?xf32>) dimensions = [0]
        %309 = wf.map %306, %308 : tensor<?x?xf32>, tensor<?x?xf32> -> tensor<?x?xf32> {
        ^bb0(%310: f32, %311: f32):
          %312 = arith.mulf %310, %311 : f32
          wf.yield %312 : f32
        }
        %313 = wf.reduce add %309 axes [1] : tensor<?x?xf32>
        %314 = linalg.broadcast ins(%313 : tensor<?xf32>) outs(%307 : tensor<?x?xf32>) dimensions = [1]
        %315 = wf.map %314, %306 : tensor<?x?xf32>, tensor<?x?xf32> -> tensor<?x?xf32> {
        ^bb0(%316: f32, %317: f32):
          %318 = arith.mulf %316, %317 : f32
          wf.yield %318 : f32
        }
        %319 = wf.reduce add %315 axes [0] : tensor<?x?xf32>
        %320 = wf.map %291, %319 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
        ^bb0(%321: f32, %322: f32):
          %323 = arith.subf %321, %322 : f32
          wf.yield %323 : f32
        }
        %324 = wf.map %320 : tensor<?xf32> -> tensor<?xf32> {
        ^bb0(%325: f32):
          %326 = math.absf %325 : f32
          wf.yield %326 : f32
        }
        %327 = wf.nrm2 %324 : tensor<?xf32>
        %328 = arith.extf %327 : f32 to f64
        %329 = wf.reduce add %306 axes [0] : tensor<?x?xf32>
        %330 = wf.map %329, %320 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf64> {
        ^bb0(%331: f32, %332: f32):
          %333 = arith.extf %331 : f32 to f64
          %334 = arith.extf %332 : f32 to f64
          %335 = arith.mulf %333, %334 : f64
          wf.yield %335 : f64
        }
        %336 = wf.reduce add %330 : tensor<?xf64>
        %337 = math.absf %336 : f64
        %338 = arith.mulf %96, %328 : f64
        %339 = arith.cmpf ogt, %337, %338 : f64
        %340 = arith.andi %277, %339 : i1
        %341 = arith.xori %340, %0 : i1
        %342 = arith.addi %300, %91 : index
        %343 = arith.minsi %299, %92 : index
        %344 = arith.select %301, %342, %343 : index
        %345 = arith.maxsi %344, %3 : index
        %346 = arith.minsi %345, %92 : index
        %347 = arith.cmpi eq, %305, %346 : index
        %348 = arith.minsi %346, %305 : index
        %349 = arith.cmpi eq, %346, %348 : index
        %350 = arith.cmpi eq, %305, %348 : index
        %351 = arith.addi %287, %91 : index
        %352 = arith.cmpi slt, %35, %351 : index
        %353 = arith.andi %286, %352 : i1
        %354 = arith.select %353, %351, %285 : index
        %355 = math.absf %328 : f64
        %356 = math.isinf %328 : f64
        %357 = arith.cmpi slt, %35, %342 : index
        %358 = arith.andi %301, %357 : i1
        %359 = arith.select %358, %342, %299 : index
        %360, %361, %362, %363, %364, %365 = scf.if %340 -> (i64, tensor<?xf32>, f64, i1, tensor<?x?xf64>, tensor<?x?xf64>) {
          %366 = tensor.insert_slice %313 into %278[0] [%305] [1] : tensor<?xf32> into tensor<?xf32>
          scf.yield %276, %366, %275, %273, %281, %280 : i64, tensor<?xf32>, f64, i1, tensor<?x?xf64>, tensor<?x?xf64>
        } else {
          %367 = tensor.extract_slice %278[0] [%305] [1] : tensor<?xf32> to tensor<?xf32>
          %368 = wf.map %367, %313 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
          ^bb0(%369: f32, %370: f32):
            %371 = arith.addf %369, %370 : f32
            wf.yield %371 : f32
          }
          cf.assert %347, "shapes (?, ?) and (?,) are not aligned"
          %372 = tensor.extract_slice %281[0, 0] [%92, %346] [1, 1] : tensor<?x?xf64> to tensor<?x?xf64>
          cf.assert %349, "could not broadcast one into the other with shapes (?, ?) (?, ?)"
          %373 = tensor.extract_slice %372[0, 0] [%92, %348] [1, 1] : tensor<?x?xf64> to tensor<?x?xf64>
          cf.assert %350, "could not broadcast one into the other with shapes (1, ?) (?, ?)"
          %374 = tensor.extract_slice %368[0] [%348] [1] : tensor<?xf32> to tensor<?xf32>
          %375 = tensor.empty(%92, %348) : tensor<?x?xf32>
          %376 = linalg.broadcast ins(%374 : tensor<?xf32>) outs(%375 : tensor<?x?xf32>) dimensions = [0]
          %377 = wf.map %373, %376 : tensor<?x?xf64>, tensor<?x?xf32> -> tensor<?x?xf64> {
          ^bb0(%378: f64, %379: f32):
            %380 = arith.extf %379 : f32 to f64
            %381 = arith.mulf %378, %380 : f64
            wf.yield %381 : f64
          }
          %382 = wf.reduce add %377 axes [1] : tensor<?x?xf64>
          %383 = tensor.extract %382[%354] : tensor<?xf64>
          %384 = math.absf %383 : f64
          %385 = math.absf %384 : f64
          %386 = arith.maximumf %385, %355 : f64
          %387 = arith.minimumf %385, %355 : f64
          %388 = arith.cmpf oeq, %386, %37 : f64
          %389 = arith.divf %387, %386 : f64
          %390 = arith.mulf %389, %389 : f64
          %391 = arith.addf %53, %390 : f64
          %392 = math.sqrt %391 : f64
          %393 = arith.mulf %386, %392 : f64
          %394 = arith.select %388, %37, %393 : f64
          %395 = math.isinf %384 : f64
          %396 = arith.ori %395, %356 : i1
          %397 = arith.select %396, %84, %394 : f64
          %398 = arith.divf %383, %397 : f64
          %399 = arith.divf %328, %397 : f64
          %400 = tensor.generate %98 {
          ^bb0(%401: index):
            %402 = arith.index_cast %401 : index to i64
            tensor.yield %402 : i64
          } : tensor<?xi64>
          %403 = wf.map %400 : tensor<?xi64> -> tensor<?xi64> {
          ^bb0(%404: i64):
            %405 = arith.muli %404, %16 : i64
            wf.yield %405 : i64
          }
          %406 = wf.map %403 : tensor<?xi64> -> tensor<?xi64> {
          ^bb0(%407: i64):
            %408 = arith.addi %407, %22 : i64
            wf.yield %408 : i64
          }
          %409 = wf.map %406 : tensor<?xi64> -> tensor<?xi1> {
          ^bb0(%410: i64):
            %411 = arith.cmpi eq, %410, %276 : i64
            wf.yield %411 : i1
          }
          cf.assert %99, "operands could not be broadcast together with shapes (?,) () (?,)"
          %412 = wf.map %409, %382 : tensor<?xi1>, tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%413: i1, %414: f64):
            %415 = arith.select %413, %397, %414 : f64
            wf.yield %415 : f64
          }
          %416 = tensor.insert_slice %412 into %280[0, %354] [%92, 1] [1, 1] : tensor<?xf64> into tensor<?x?xf64>
          %417 = tensor.extract_slice %281[%354, 0] [1, %92] [1, 1] : tensor<?x?xf64> to tensor<?xf64>
          %418 = wf.map %417 : tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%419: f64):
            %420 = arith.mulf %398, %419 : f64
            wf.yield %420 : f64
          }
          %421 = tensor.extract_slice %281[%359, 0] [1, %92] [1, 1] : tensor<?x?xf64> to tensor<?xf64>
          %422 = wf.map %421 : tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%423: f64):
            %424 = arith.mulf %399, %423 : f64
            wf.yield %424 : f64
          }
          %425 = wf.map %418, %422 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%426: f64, %427: f64):
            %428 = arith.addf %426, %427 : f64
            wf.yield %428 : f64
          }
          %429 = wf.map %421 : tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%430: f64):
            %431 = arith.mulf %398, %430 : f64
            wf.yield %431 : f64
          }
          %432 = wf.map %417 : tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%433: f64):
            %434 = arith.mulf %399, %433 : f64
            wf.yield %434 : f64
          }
          %435 = wf.map %429, %432 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%436: f64, %437: f64):
            %438 = arith.subf %436, %437 : f64
            wf.yield %438 : f64
          }
          %439 = tensor.insert_slice %425 into %281[%354, 0] [1, %92] [1, 1] : tensor<?xf64> into tensor<?x?xf64>
          %440 = tensor.insert_slice %435 into %439[%359, 0] [1, %92] [1, 1] : tensor<?xf64> into tensor<?x?xf64>
          %441 = wf.map %412 : tensor<?xf64> -> tensor<?xf64> {
          ^bb0(%442: f64):
            %443 = math.absf %442 : f64
            wf.yield %443 : f64
          }
          cf.assert %100, "maximum of an empty array, which has no identity"
          %444 = wf.reduce max %441 : tensor<?xf64>
          %445 = arith.mulf %101, %444 : f64
          %446 = arith.cmpf ogt, %397, %445 : f64
          %447 = arith.maxnumf %275, %444 : f64
          %448 = arith.extui %446 : i1 to i64
          %449 = arith.addi %276, %448 : i64
          %450 = arith.index_cast %449 : i64 to index
          %451 = arith.cmpi slt, %450, %3 : index
          %452 = arith.addi %450, %34 : index
          %453 = arith.addi %452, %91 : index
          %454 = arith.cmpi slt, %35, %453 : index
          %455 = arith.andi %451, %454 : i1
          %456 = arith.select %455, %453, %450 : index
          %457 = tensor.extract %440[%456, %3] : tensor<?x?xf64>
          %458 = math.absf %457 : f64
          %459 = arith.cmpf ogt, %458, %239 : f64
          %460 = arith.andi %446, %459 : i1
          %461 = arith.cmpi slt, %449, %229 : i64
          %462 = arith.andi %460, %461 : i1
          scf.yield %449, %260, %447, %462, %440, %416 : i64, tensor<?xf32>, f64, i1, tensor<?x?xf64>, tensor<?x?xf64>
        }
        scf.yield %363, %363, %320, %362, %360, %341, %361, %328, %365, %364, %292 : i1, i1, tensor<?xf32>, f64, i64, i1, tensor<?xf32>, f64, tensor<?x?xf64>, tensor<?x?xf64>, tensor<?x?xf32>
      }
      %463 = tensor.splat %37[%92] : tensor<?xf64>
      %464 = arith.subi %265, %16 : i64
      %465 = arith.index_cast %464 : i64 to index
      %466 = arith.subi %35, %465 : index
      %467 = arith.index_cast %466 : index to i64
      %468 = arith.subi %22, %467 : i64
      %469 = arith.subi %22, %468 : i64
      %470 = arith.subi %22, %469 : i64
      %471 = arith.cmpi sgt, %470, %22 : i64
      %472 = arith.index_cast %265 : i64 to index
      %473 = arith.addi %472, %34 : index
      %474 = arith.addi %473, %91 : index
      %475 = arith.cmpi slt, %472, %3 : index
      %476 = arith.minsi %472, %92 : index
      %477 = arith.select %475, %474, %476 : index
      %478 = arith.maxsi %477, %3 : index
      %479 = arith.minsi %478, %92 : index
      %480, %481, %482, %483 = scf.while (%484 = %471, %485 = %22, %486 = %37, %487 = %463) : (i1, i64, f64, tensor<?xf64>) -> (i1, i64, f64, tensor<?xf64>) {
        scf.condition(%484) %484, %485, %486, %487 : i1, i64, f64, tensor<?xf64>
      } do {
      ^bb0(%484: i1, %485: i64, %486: f64, %487: tensor<?xf64>):
        %488 = arith.index_cast %485 : i64 to index
        %489 = arith.muli %488, %35 : index
        %490 = arith.addi %465, %489 : index
        %491 = arith.cmpi slt, %490, %3 : index
        %492 = arith.addi %490, %34 : index
        %493 = arith.addi %492, %91 : index
        %494 = arith.cmpi slt, %35, %493 : index
        %495 = arith.andi %491, %494 : i1
        %496 = arith.select %495, %493, %490 : index
        %497 = tensor.extract %270[%496, %3] : tensor<?x?xf64>
        %498 = arith.mulf %231, %497 : f64
        %499 = tensor.extract_slice %269[%496, 0] [1, %479] [1, 1] : tensor<?x?xf64> to tensor<?xf64>
        %500 = tensor.extract_slice %487[0] [%479] [1] : tensor<?xf64> to tensor<?xf64>
        %501 = wf.map %499, %500 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
        ^bb0(%502: f64, %503: f64):
          %504 = arith.mulf %502, %503 : f64
          wf.yield %504 : f64
        }
        %505 = wf.reduce add %501 : tensor<?xf64>
        %506 = arith.subf %498, %505 : f64
        %507 = tensor.extract %269[%496, %496] : tensor<?x?xf64>
        %508 = arith.divf %506, %507 : f64
        %509 = tensor.splat %508 : tensor<1xf64>
        %510 = tensor.insert_slice %509 into %487[%496] [1] [1] : tensor<1xf64> into tensor<?xf64>
        %511 = math.absf %508 : f64
        %512 = math.absf %486 : f64
        %513 = math.absf %511 : f64
        %514 = arith.maximumf %512, %513 : f64
        %515 = arith.minimumf %512, %513 : f64
        %516 = arith.cmpf oeq, %514, %37 : f64
        %517 = arith.divf %515, %514 : f64
        %518 = arith.mulf %517, %517 : f64
        %519 = arith.addf %53, %518 : f64
        %520 = math.sqrt %519 : f64
        %521 = arith.mulf %514, %520 : f64
        %522 = arith.select %516, %37, %521 : f64
        %523 = math.isinf %486 : f64
        %524 = math.isinf %511 : f64
        %525 = arith.ori %523, %524 : i1
        %526 = arith.select %525, %84, %522 : f64
        %527 = arith.addi %485, %16 : i64
        %528 = arith.cmpi slt, %527, %470 : i64
        scf.yield %528, %527, %526, %510 : i1, i64, f64, tensor<?xf64>
      }
      %529 = tensor.extract_slice %483[0] [%479] [1] : tensor<?xf64> to tensor<?xf64>
      %530 = wf.map %529 : tensor<?xf64> -> tensor<?xf32> {
      ^bb0(%531: f64):
        %532 = arith.truncf %531 : f64 to f32
        wf.yield %532 : f32
      }
      %533 = arith.minsi %472, %34 : index
      %534 = arith.select %475, %473, %533 : index
      %535 = arith.maxsi %534, %3 : index
      %536 = arith.minsi %535, %34 : index
      %537 = arith.cmpi eq, %479, %536 : index
      cf.assert %537, "shapes (?,) and (?, ?) are not aligned"
      %538 = tensor.extract_slice %271[0, 0] [%536, %4] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
      %539 = arith.minsi %479, %536 : index
      %540 = arith.cmpi eq, %479, %539 : index
      cf.assert %540, "could not broadcast one into the other with shapes (?, 1) (?, ?)"
      %541 = tensor.extract_slice %530[0] [%539] [1] : tensor<?xf32> to tensor<?xf32>
      %542 = tensor.empty(%539, %4) : tensor<?x?xf32>
      %543 = linalg.broadcast ins(%541 : tensor<?xf32>) outs(%542 : tensor<?x?xf32>) dimensions = [1]
      %544 = arith.cmpi eq, %536, %539 : index
      cf.assert %544, "could not broadcast one into the other with shapes (?, ?) (?, ?)"
      %545 = tensor.extract_slice %538[0, 0] [%539, %4] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
      %546 = wf.map %543, %545 : tensor<?x?xf32>, tensor<?x?xf32> -> tensor<?x?xf32> {
      ^bb0(%547: f32, %548: f32):
        %549 = arith.mulf %547, %548 : f32
        wf.yield %549 : f32
      }
      %550 = wf.reduce add %546 axes [0] : tensor<?x?xf32>
      %551 = wf.spmv %A, %550 : !wf.matrix<csr, f32, i32>, tensor<?xf32>
      %552 = wf.map %235, %551 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%553: f32, %554: f32):
        %555 = arith.subf %553, %554 : f32
        wf.yield %555 : f32
      }
      %556 = arith.maximumf %233, %264 : f64
      %557 = arith.mulf %556, %482 : f64
      %558 = arith.mulf %102, %231 : f64
      %559 = arith.addf %557, %558 : f64
      %560 = arith.mulf %103, %559 : f64
      %561 = wf.map %552 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%562: f32):
        %563 = math.absf %562 : f32
        wf.yield %563 : f32
      }
      %564 = wf.nrm2 %561 : tensor<?xf32>
      %565 = arith.extf %564 : f32 to f64
      %566 = arith.mulf %104, %231 : f64
      %567 = arith.minimumf %560, %566 : f64
      %568 = arith.subf %231, %567 : f64
      %569 = arith.cmpf olt, %565, %568 : f64
      %570 = wf.map %236, %550 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%571: f32, %572: f32):
        %573 = arith.addf %571, %572 : f32
        wf.yield %573 : f32
      }
      %574 = wf.map %570, %236 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%575: f32, %576: f32):
        %577 = arith.select %569, %575, %576 : f32
        wf.yield %577 : f32
      }
      %578 = wf.map %552, %235 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%579: f32, %580: f32):
        %581 = arith.select %569, %579, %580 : f32
        wf.yield %581 : f32
      }
      %582 = wf.map %552, %232 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%583: f32, %584: f32):
        %585 = arith.select %569, %583, %584 : f32
        wf.yield %585 : f32
      }
      %586 = wf.map %578 : tensor<?xf32> -> tensor<?xf64> {
      ^bb0(%587: f32):
        %588 = arith.extf %587 : f32 to f64
        %589 = arith.mulf %588, %588 : f64
        wf.yield %589 : f64
      }
      %590 = wf.reduce add %586 : tensor<?xf64>
      %591 = math.sqrt %590 : f64
      %592 = arith.mulf %206, %591 : f64
      %593 = wf.map %582 : tensor<?xf32> -> tensor<?xf32> {
      ^bb0(%594: f32):
        %595 = math.absf %594 : f32
        wf.yield %595 : f32
      }
      %596 = wf.nrm2 %593 : tensor<?xf32>
      %597 = arith.extf %596 : f32 to f64
      %598 = arith.cmpi slt, %265, %229 : i64
      %599 = arith.divf %237, %102 : f64
      %600 = arith.select %598, %599, %237 : f64
      %601 = arith.subi %234, %265 : i64
      %602 = arith.floordivsi %265, %86 : i64
      %603 = arith.select %569, %20, %602 : i64
      %604 = arith.minsi %603, %601 : i64
      %605 = arith.cmpi sgt, %604, %22 : i64
      %606 = arith.cmpf ogt, %592, %202 : f64
      %607 = arith.andi %605, %606 : i1
      scf.yield %607, %604, %592, %597, %582, %556, %601, %578, %574, %600, %271 : i1, i64, f64, f64, tensor<?xf32>, f64, i64, tensor<?xf32>, tensor<?xf32>, f64, tensor<?x?xf32>
    }
    %608 = wf.map %225 : tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%609: f32):
      %610 = arith.extf %609 : f32 to f64
      wf.yield %610 : f64
    }
    %611 = arith.divf %53, %166 : f64
    %612 = wf.map %608 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%613: f64):
      %614 = arith.mulf %613, %611 : f64
      wf.yield %614 : f64
    }
    %615 = wf.map %612 : tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%616: f64):
      %617 = arith.mulf %616, %105 : f64
      wf.yield %617 : f64
    }
    %618 = wf.map %119 : tensor<?xf32> -> tensor<?xf64> {
    ^bb0(%619: f32):
      %620 = arith.extf %619 : f32 to f64
      wf.yield %620 : f64
    }
    %621 = wf.map %618, %615 : tensor<?xf64>, tensor<?xf64> -> tensor<?xf64> {
    ^bb0(%622: f64, %623: f64):
      %624 = arith.addf %622, %623 : f64
      wf.yield %624 : f64
    }
    %625 = wf.map %621 : tensor<?xf64> -> tensor<?xf32> {
    ^bb0(%626: f64):
      %627 = arith.truncf %626 : f64 to f32
      wf.yield %627 : f32
    }
    %628 = wf.map %625 : tensor<?xf32> -> tensor<?xi1> {
    ^bb0(%629: f32):
      %630 = math.isfinite %629 : f32
      wf.yield %630 : i1
    }
    %631 = wf.map %628, %625, %119 : tensor<?xi1>, tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%632: i1, %633: f32, %634: f32):
      %635 = arith.select %632, %633, %634 : f32
      wf.yield %635 : f32
    }
    %636 = wf.map %119, %631 : tensor<?xf32>, tensor<?xf32> -> tensor<?xf32> {
    ^bb0(%637: f32, %638: f32):
      wf.yield %638 : f32
    }
    %639 = arith.divf %158, %102 : f64
    %640 = arith.cmpf olt, %219, %639 : f64
    %641 = arith.andi %90, %640 : i1
    %642 = arith.mulf %87, %219 : f64
    %643 = arith.select %641, %642, %37 : f64
    %644 = arith.subi %204, %223 : i64
    %645 = arith.addi %120, %16 : i64
    %646 = arith.addi %121, %644 : i64
    scf.yield %198, %636, %645, %646, %643, %180, %184, %185, %186, %191, %227 : i1, tensor<?xf32>, i64, i64, f64, tensor<?xf32>, f64, f64, f64, i64, tensor<?x?xf32>
  }
  %647 = arith.truncf %113 : f64 to f32
  return %112, %110, %647 : tensor<?xf32>, i64, f32
}
