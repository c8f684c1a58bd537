// Generated from python/warpfold/linalg, by
//
//     python scripts/export_solvers.py cg bicgstab minres gmres lsqr --types c128 --layouts packed
//
// Each entry returns x, which may be the buffer of x0, and the iterations that
// it took. Then lsqr returns SciPy's istop and |b - A x|, and the others
// |b - A x| / |b|, computed anew from that x.

// Entries without csr in their names take these matrices.
!complex_matrix128 = !wf.matrix<packed, complex<f64>, i32>

func.func @cg_c128(%A: !complex_matrix128, %b: tensor<?xcomplex<f64>>, %x0: tensor<?xcomplex<f64>>, %rtol: f64, %max_iterations: i64) -> (tensor<?xcomplex<f64>> {wf.may_alias = [2]}, i64, f64) {
  %0 = arith.constant true
  %1 = wf.dim %A, 0 : !complex_matrix128
  %2 = wf.dim %A, 1 : !complex_matrix128
  %3 = arith.constant 0 : index
  %4 = tensor.dim %b, %3 : tensor<?xcomplex<f64>>
  %5 = tensor.dim %x0, %3 : tensor<?xcomplex<f64>>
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
  %16 = wf.map %b : tensor<?xcomplex<f64>> -> tensor<?xf64> {
  ^bb0(%17: complex<f64>):
    %18 = complex.abs %17 : complex<f64>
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
  %38 = complex.create %37, %21 : complex<f64>
  %39 = wf.map %b : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
  ^bb0(%40: complex<f64>):
    %41 = complex.mul %38, %40 : complex<f64>
    wf.yield %41 : complex<f64>
  }
  %42 = wf.map %39 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
  ^bb0(%43: complex<f64>):
    %44 = complex.conj %43 : complex<f64>
    wf.yield %44 : complex<f64>
  }
  %45 = wf.map %42, %39 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
  ^bb0(%46: complex<f64>, %47: complex<f64>):
    %48 = complex.mul %46, %47 : complex<f64>
    wf.yield %48 : complex<f64>
  }
  %49 = wf.reduce add %45 : tensor<?xcomplex<f64>>
  %50 = complex.re %49 : complex<f64>
  %51 = math.sqrt %50 : f64
  %52 = arith.divf %32, %37 : f64
  %53 = arith.mulf %51, %52 : f64
  %54 = arith.maximumf %53, %24 : f64
  %55 = complex.create %32, %21 : complex<f64>
  %56 = arith.cmpf oeq, %22, %21 : f64
  %57 = complex.constant [0.0 : f64, 0.0 : f64] : complex<f64>
  %58 = wf.map %x0 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
  ^bb0(%59: complex<f64>):
    %60 = arith.select %56, %57, %59 : complex<f64>
    wf.yield %60 : complex<f64>
  }
  %61 = arith.mulf %32, %21 : f64
  %62 = arith.divf %61, %54 : f64
  %63 = arith.maximumf %rtol, %62 : f64
  %64 = arith.cmpi eq, %2, %5 : index
  cf.assert %64, "shapes (?, ?) and (?,) are not aligned"
  %65 = arith.cmpi eq, %1, %4 : index
  cf.assert %65, "operands could not be broadcast together with shapes (?,) (?,)"
  %66 = arith.constant 0x7FF0000000000000 : f64
  %67 = arith.constant 4 : i64
  %68 = arith.constant 2.0 : f64
  %69 = arith.divf %63, %68 : f64
  %70 = arith.constant 1.7763568394002505e-15 : f64
  %71 = arith.cmpi eq, %2, %4 : index
  cf.assert %71, "shapes (?, ?) and (?,) are not aligned"
  %72 = arith.constant 0.01 : f64
  %73 = arith.constant 67108864.0 : f64
  %74 = arith.constant 4503599627370496.0 : f64
  %75 = arith.constant false
  %76 = arith.divf %31, %32 : f64
  %77 = complex.create %76, %21 : complex<f64>
  %78 = arith.cmpi eq, %4, %5 : index
  cf.assert %78, "operands could not be broadcast together with shapes (?,) (?,)"
  %79 = arith.constant 4.0 : f64
  %80, %81, %82, %83, %84, %85, %86, %87, %88, %89 = scf.while (%90 = %0, %91 = %58, %92 = %20, %93 = %20, %94 = %21, %95 = %58, %96 = %66, %97 = %66, %98 = %66, %99 = %20) : (i1, tensor<?xcomplex<f64>>, i64, i64, f64, tensor<?xcomplex<f64>>, f64, f64, f64, i64) -> (i1, tensor<?xcomplex<f64>>, i64, i64, f64, tensor<?xcomplex<f64>>, f64, f64, f64, i64) {
    scf.condition(%90) %90, %91, %92, %93, %94, %95, %96, %97, %98, %99 : i1, tensor<?xcomplex<f64>>, i64, i64, f64, tensor<?xcomplex<f64>>, f64, f64, f64, i64
  } do {
  ^bb0(%90: i1, %91: tensor<?xcomplex<f64>>, %92: i64, %93: i64, %94: f64, %95: tensor<?xcomplex<f64>>, %96: f64, %97: f64, %98: f64, %99: i64):
    %100 = wf.map %b : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%101: complex<f64>):
      %102 = complex.mul %55, %101 : complex<f64>
      wf.yield %102 : complex<f64>
    }
    %103 = wf.map %91 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%104: complex<f64>):
      %105 = complex.mul %55, %104 : complex<f64>
      wf.yield %105 : complex<f64>
    }
    %106 = wf.spmv %A, %103 : !complex_matrix128, tensor<?xcomplex<f64>>
    %107 = wf.map %100, %106 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%108: complex<f64>, %109: complex<f64>):
      %110 = complex.sub %108, %109 : complex<f64>
      wf.yield %110 : complex<f64>
    }
    %111 = wf.nrm2 %107 : tensor<?xcomplex<f64>>
    %112 = arith.divf %111, %54 : f64
    %113 = math.sqrt %111 : f64
    %114 = arith.mulf %113, %113 : f64
    %115 = arith.maximumf %114, %24 : f64
    %116 = arith.bitcast %115 : f64 to i64
    %117 = arith.andi %116, %27 : i64
    %118 = arith.bitcast %117 : i64 to f64
    %119 = arith.divf %31, %118 : f64
    %120 = complex.create %119, %21 : complex<f64>
    %121 = wf.map %107 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%122: complex<f64>):
      %123 = complex.mul %120, %122 : complex<f64>
      wf.yield %123 : complex<f64>
    }
    %124 = wf.map %107 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%125: complex<f64>):
      %126 = complex.mul %120, %125 : complex<f64>
      wf.yield %126 : complex<f64>
    }
    %127 = arith.cmpi eq, %92, %20 : i64
    %128 = arith.maximumf %98, %63 : f64
    %129 = arith.cmpf ole, %112, %128 : f64
    %130 = arith.cmpf olt, %112, %97 : f64
    %131 = arith.andi %130, %129 : i1
    %132 = arith.ori %127, %131 : i1
    %133 = wf.map %91, %95 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%134: complex<f64>, %135: complex<f64>):
      %136 = arith.select %132, %134, %135 : complex<f64>
      wf.yield %136 : complex<f64>
    }
    %137 = arith.select %132, %112, %96 : f64
    %138 = arith.select %132, %112, %97 : f64
    %139 = arith.select %127, %112, %98 : f64
    %140 = arith.divf %97, %68 : f64
    %141 = arith.cmpf olt, %112, %140 : f64
    %142 = arith.andi %132, %141 : i1
    %143 = arith.addi %99, %30 : i64
    %144 = arith.select %142, %20, %143 : i64
    %145 = math.isfinite %112 : f64
    %146 = arith.cmpi slt, %144, %67 : i64
    %147 = arith.andi %145, %146 : i1
    %148 = arith.cmpf ogt, %138, %63 : f64
    %149 = arith.andi %148, %147 : i1
    %150 = arith.cmpi slt, %93, %max_iterations : i64
    %151 = arith.andi %149, %150 : i1
    %152 = arith.select %127, %63, %69 : f64
    %153 = arith.mulf %70, %112 : f64
    %154 = arith.maximumf %94, %153 : f64
    %155 = arith.maximumf %152, %154 : f64
    %156 = arith.subi %max_iterations, %93 : i64
    %157 = arith.select %151, %156, %20 : i64
    %158 = arith.mulf %119, %54 : f64
    %159 = arith.divf %31, %158 : f64
    %160 = tensor.splat %57[%4] : tensor<?xcomplex<f64>>
    %161 = wf.map %121 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%162: complex<f64>):
      %163 = complex.conj %162 : complex<f64>
      wf.yield %163 : complex<f64>
    }
    %164 = wf.map %161, %124 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%165: complex<f64>, %166: complex<f64>):
      %167 = complex.mul %165, %166 : complex<f64>
      wf.yield %167 : complex<f64>
    }
    %168 = wf.reduce add %164 : tensor<?xcomplex<f64>>
    %169 = arith.cmpi sgt, %157, %20 : i64
    %170, %171, %172, %173, %174, %175, %176, %177 = scf.while (%178 = %169, %179 = %157, %180 = %112, %181 = %75, %182 = %168, %183 = %121, %184 = %124, %185 = %160) : (i1, i64, f64, i1, complex<f64>, tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>>) -> (i1, i64, f64, i1, complex<f64>, tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>>) {
      scf.condition(%178) %178, %179, %180, %181, %182, %183, %184, %185 : i1, i64, f64, i1, complex<f64>, tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>>
    } do {
    ^bb0(%178: i1, %179: i64, %180: f64, %181: i1, %182: complex<f64>, %183: tensor<?xcomplex<f64>>, %184: tensor<?xcomplex<f64>>, %185: tensor<?xcomplex<f64>>):
      %186 = wf.spmv %A, %184 : !complex_matrix128, tensor<?xcomplex<f64>>
      %187 = wf.map %184 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%188: complex<f64>):
        %189 = complex.conj %188 : complex<f64>
        wf.yield %189 : complex<f64>
      }
      %190 = wf.map %187, %186 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%191: complex<f64>, %192: complex<f64>):
        %193 = complex.mul %191, %192 : complex<f64>
        wf.yield %193 : complex<f64>
      }
      %194 = wf.reduce add %190 : tensor<?xcomplex<f64>>
      %195 = complex.div %182, %194 : complex<f64>
      %196 = complex.re %195 : complex<f64>
      %197 = math.isfinite %196 : f64
      %198 = complex.im %195 : complex<f64>
      %199 = math.isfinite %198 : f64
      %200 = arith.andi %197, %199 : i1
      %201 = arith.select %200, %195, %57 : complex<f64>
      %202 = wf.map %184 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%203: complex<f64>):
        %204 = complex.mul %201, %203 : complex<f64>
        wf.yield %204 : complex<f64>
      }
      %205 = wf.map %202, %185 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%206: complex<f64>, %207: complex<f64>):
        %208 = complex.add %206, %207 : complex<f64>
        wf.yield %208 : complex<f64>
      }
      %209 = complex.neg %201 : complex<f64>
      %210 = wf.map %186 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%211: complex<f64>):
        %212 = complex.mul %209, %211 : complex<f64>
        wf.yield %212 : complex<f64>
      }
      %213 = wf.map %210, %183 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%214: complex<f64>, %215: complex<f64>):
        %216 = complex.add %214, %215 : complex<f64>
        wf.yield %216 : complex<f64>
      }
      %217 = wf.map %213 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%218: complex<f64>):
        %219 = complex.conj %218 : complex<f64>
        wf.yield %219 : complex<f64>
      }
      %220 = wf.map %217, %213 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%221: complex<f64>, %222: complex<f64>):
        %223 = complex.mul %221, %222 : complex<f64>
        wf.yield %223 : complex<f64>
      }
      %224 = wf.reduce add %220 : tensor<?xcomplex<f64>>
      %225 = complex.div %224, %182 : complex<f64>
      %226 = wf.map %184 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%227: complex<f64>):
        %228 = complex.mul %225, %227 : complex<f64>
        wf.yield %228 : complex<f64>
      }
      %229 = wf.map %226, %213 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%230: complex<f64>, %231: complex<f64>):
        %232 = complex.add %230, %231 : complex<f64>
        wf.yield %232 : complex<f64>
      }
      %233 = arith.cmpf olt, %180, %72 : f64
      %234 = arith.select %233, %73, %74 : f64
      %235 = complex.neq %201, %57 : complex<f64>
      %236 = wf.map %213 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%237: complex<f64>):
        %238 = complex.conj %237 : complex<f64>
        wf.yield %238 : complex<f64>
      }
      %239 = wf.map %236, %213 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%240: complex<f64>, %241: complex<f64>):
        %242 = complex.mul %240, %241 : complex<f64>
        wf.yield %242 : complex<f64>
      }
      %243 = wf.reduce add %239 : tensor<?xcomplex<f64>>
      %244 = complex.re %243 : complex<f64>
      %245 = math.sqrt %244 : f64
      %246 = arith.mulf %159, %245 : f64
      %247 = arith.extui %235 : i1 to i64
      %248 = arith.subi %179, %247 : i64
      %249 = arith.cmpf olt, %246, %180 : f64
      %250 = arith.select %249, %246, %180 : f64
      %251 = arith.mulf %234, %250 : f64
      %252 = arith.cmpf ole, %246, %251 : f64
      %253 = arith.andi %235, %252 : i1
      %254 = arith.cmpf ogt, %246, %155 : f64
      %255 = arith.andi %253, %254 : i1
      %256 = arith.cmpi sgt, %248, %20 : i64
      %257 = arith.andi %255, %256 : i1
      %258 = arith.xori %252, %0 : i1
      scf.yield %257, %248, %250, %258, %224, %213, %229, %205 : i1, i64, f64, i1, complex<f64>, tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>>
    }
    %259 = arith.divf %31, %119 : f64
    %260 = complex.create %259, %21 : complex<f64>
    %261 = wf.map %177 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%262: complex<f64>):
      %263 = complex.mul %262, %260 : complex<f64>
      wf.yield %263 : complex<f64>
    }
    %264 = wf.map %261 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%265: complex<f64>):
      %266 = complex.mul %265, %77 : complex<f64>
      wf.yield %266 : complex<f64>
    }
    %267 = wf.map %91, %264 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%268: complex<f64>, %269: complex<f64>):
      %270 = complex.add %268, %269 : complex<f64>
      wf.yield %270 : complex<f64>
    }
    %271 = wf.map %267 : tensor<?xcomplex<f64>> -> tensor<?xi1> {
    ^bb0(%272: complex<f64>):
      %273 = complex.re %272 : complex<f64>
      %274 = math.isfinite %273 : f64
      %275 = complex.im %272 : complex<f64>
      %276 = math.isfinite %275 : f64
      %277 = arith.andi %274, %276 : i1
      wf.yield %277 : i1
    }
    %278 = wf.map %271, %267, %91 : tensor<?xi1>, tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%279: i1, %280: complex<f64>, %281: complex<f64>):
      %282 = arith.select %279, %280, %281 : complex<f64>
      wf.yield %282 : complex<f64>
    }
    %283 = wf.map %91, %278 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%284: complex<f64>, %285: complex<f64>):
      %286 = arith.select %173, %284, %285 : complex<f64>
      wf.yield %286 : complex<f64>
    }
    %287 = arith.divf %112, %79 : f64
    %288 = arith.cmpf olt, %172, %287 : f64
    %289 = arith.andi %173, %288 : i1
    %290 = arith.mulf %68, %172 : f64
    %291 = arith.select %289, %290, %21 : f64
    %292 = arith.subi %157, %171 : i64
    %293 = arith.addi %92, %30 : i64
    %294 = arith.addi %93, %292 : i64
    scf.yield %151, %283, %293, %294, %291, %133, %137, %138, %139, %144 : i1, tensor<?xcomplex<f64>>, i64, i64, f64, tensor<?xcomplex<f64>>, f64, f64, f64, i64
  }
  return %85, %83, %86 : tensor<?xcomplex<f64>>, i64, f64
}

func.func @bicgstab_c128(%A: !complex_matrix128, %b: tensor<?xcomplex<f64>>, %x0: tensor<?xcomplex<f64>>, %rtol: f64, %max_iterations: i64) -> (tensor<?xcomplex<f64>> {wf.may_alias = [2]}, i64, f64) {
  %0 = arith.constant true
  %1 = wf.dim %A, 0 : !complex_matrix128
  %2 = wf.dim %A, 1 : !complex_matrix128
  %3 = arith.constant 0 : index
  %4 = tensor.dim %b, %3 : tensor<?xcomplex<f64>>
  %5 = tensor.dim %x0, %3 : tensor<?xcomplex<f64>>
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
  %16 = wf.map %b : tensor<?xcomplex<f64>> -> tensor<?xf64> {
  ^bb0(%17: complex<f64>):
    %18 = complex.abs %17 : complex<f64>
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
  %38 = complex.create %37, %21 : complex<f64>
  %39 = wf.map %b : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
  ^bb0(%40: complex<f64>):
    %41 = complex.mul %38, %40 : complex<f64>
    wf.yield %41 : complex<f64>
  }
  %42 = wf.map %39 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
  ^bb0(%43: complex<f64>):
    %44 = complex.conj %43 : complex<f64>
    wf.yield %44 : complex<f64>
  }
  %45 = wf.map %42, %39 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
  ^bb0(%46: complex<f64>, %47: complex<f64>):
    %48 = complex.mul %46, %47 : complex<f64>
    wf.yield %48 : complex<f64>
  }
  %49 = wf.reduce add %45 : tensor<?xcomplex<f64>>
  %50 = complex.re %49 : complex<f64>
  %51 = math.sqrt %50 : f64
  %52 = arith.divf %32, %37 : f64
  %53 = arith.mulf %51, %52 : f64
  %54 = arith.maximumf %53, %24 : f64
  %55 = complex.create %32, %21 : complex<f64>
  %56 = arith.cmpf oeq, %22, %21 : f64
  %57 = complex.constant [0.0 : f64, 0.0 : f64] : complex<f64>
  %58 = wf.map %x0 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
  ^bb0(%59: complex<f64>):
    %60 = arith.select %56, %57, %59 : complex<f64>
    wf.yield %60 : complex<f64>
  }
  %61 = arith.mulf %32, %21 : f64
  %62 = arith.divf %61, %54 : f64
  %63 = arith.maximumf %rtol, %62 : f64
  %64 = arith.cmpi eq, %2, %5 : index
  cf.assert %64, "shapes (?, ?) and (?,) are not aligned"
  %65 = arith.cmpi eq, %1, %4 : index
  cf.assert %65, "operands could not be broadcast together with shapes (?,) (?,)"
  %66 = arith.constant 0x7FF0000000000000 : f64
  %67 = arith.constant 4 : i64
  %68 = arith.constant 2.0 : f64
  %69 = arith.divf %63, %68 : f64
  %70 = arith.constant 1.7763568394002505e-15 : f64
  %71 = arith.constant 2685821657736338717 : i64
  %72 = arith.constant 32 : i64
  %73 = arith.constant 1.0842021724855044e-19 : f64
  %74 = arith.cmpi eq, %2, %4 : index
  cf.assert %74, "shapes (?, ?) and (?,) are not aligned"
  %75 = arith.cmpi eq, %1, %2 : index
  cf.assert %75, "shapes (?, ?) and (?,) are not aligned"
  %76 = complex.constant [1.0 : f64, 0.0 : f64] : complex<f64>
  %77 = arith.constant 4503599627370496.0 : f64
  %78 = arith.constant false
  %79 = arith.divf %31, %32 : f64
  %80 = complex.create %79, %21 : complex<f64>
  %81 = arith.cmpi eq, %4, %5 : index
  cf.assert %81, "operands could not be broadcast together with shapes (?,) (?,)"
  %82 = arith.constant 4.0 : f64
  %83 = arith.constant 40 : i64
  %84, %85, %86, %87, %88, %89, %90, %91, %92, %93 = scf.while (%94 = %0, %95 = %58, %96 = %20, %97 = %20, %98 = %21, %99 = %58, %100 = %66, %101 = %66, %102 = %66, %103 = %20) : (i1, tensor<?xcomplex<f64>>, i64, i64, f64, tensor<?xcomplex<f64>>, f64, f64, f64, i64) -> (i1, tensor<?xcomplex<f64>>, i64, i64, f64, tensor<?xcomplex<f64>>, f64, f64, f64, i64) {
    scf.condition(%94) %94, %95, %96, %97, %98, %99, %100, %101, %102, %103 : i1, tensor<?xcomplex<f64>>, i64, i64, f64, tensor<?xcomplex<f64>>, f64, f64, f64, i64
  } do {
  ^bb0(%94: i1, %95: tensor<?xcomplex<f64>>, %96: i64, %97: i64, %98: f64, %99: tensor<?xcomplex<f64>>, %100: f64, %101: f64, %102: f64, %103: i64):
    %104 = wf.map %b : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%105: complex<f64>):
      %106 = complex.mul %55, %105 : complex<f64>
      wf.yield %106 : complex<f64>
    }
    %107 = wf.map %95 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%108: complex<f64>):
      %109 = complex.mul %55, %108 : complex<f64>
      wf.yield %109 : complex<f64>
    }
    %110 = wf.spmv %A, %107 : !complex_matrix128, tensor<?xcomplex<f64>>
    %111 = wf.map %104, %110 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%112: complex<f64>, %113: complex<f64>):
      %114 = complex.sub %112, %113 : complex<f64>
      wf.yield %114 : complex<f64>
    }
    %115 = wf.nrm2 %111 : tensor<?xcomplex<f64>>
    %116 = arith.divf %115, %54 : f64
    %117 = math.sqrt %115 : f64
    %118 = arith.mulf %117, %117 : f64
    %119 = arith.maximumf %118, %24 : f64
    %120 = arith.bitcast %119 : f64 to i64
    %121 = arith.andi %120, %27 : i64
    %122 = arith.bitcast %121 : i64 to f64
    %123 = arith.divf %31, %122 : f64
    %124 = complex.create %123, %21 : complex<f64>
    %125 = wf.map %111 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%126: complex<f64>):
      %127 = complex.mul %124, %126 : complex<f64>
      wf.yield %127 : complex<f64>
    }
    %128 = arith.cmpi eq, %96, %20 : i64
    %129 = arith.maximumf %102, %63 : f64
    %130 = arith.cmpf ole, %116, %129 : f64
    %131 = arith.cmpf olt, %116, %101 : f64
    %132 = arith.andi %131, %130 : i1
    %133 = arith.ori %128, %132 : i1
    %134 = wf.map %95, %99 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%135: complex<f64>, %136: complex<f64>):
      %137 = arith.select %133, %135, %136 : complex<f64>
      wf.yield %137 : complex<f64>
    }
    %138 = arith.select %133, %116, %100 : f64
    %139 = arith.select %133, %116, %101 : f64
    %140 = arith.select %128, %116, %102 : f64
    %141 = arith.divf %101, %68 : f64
    %142 = arith.cmpf olt, %116, %141 : f64
    %143 = arith.andi %133, %142 : i1
    %144 = arith.addi %103, %30 : i64
    %145 = arith.select %143, %20, %144 : i64
    %146 = math.isfinite %116 : f64
    %147 = arith.cmpi slt, %145, %67 : i64
    %148 = arith.andi %146, %147 : i1
    %149 = arith.cmpf ogt, %139, %63 : f64
    %150 = arith.andi %149, %148 : i1
    %151 = arith.cmpi slt, %97, %max_iterations : i64
    %152 = arith.andi %150, %151 : i1
    %153 = arith.select %128, %63, %69 : f64
    %154 = arith.mulf %70, %116 : f64
    %155 = arith.maximumf %98, %154 : f64
    %156 = arith.maximumf %153, %155 : f64
    %157 = arith.subi %max_iterations, %97 : i64
    %158 = arith.select %152, %157, %20 : i64
    %159 = arith.mulf %123, %54 : f64
    %160 = arith.divf %31, %159 : f64
    %161 = tensor.generate %4 {
    ^bb0(%162: index):
      %163 = arith.index_cast %162 : index to i64
      tensor.yield %163 : i64
    } : tensor<?xi64>
    %164 = wf.map %161 : tensor<?xi64> -> tensor<?xi64> {
    ^bb0(%165: i64):
      %166 = arith.muli %165, %30 : i64
      wf.yield %166 : i64
    }
    %167 = wf.map %164 : tensor<?xi64> -> tensor<?xi64> {
    ^bb0(%168: i64):
      %169 = arith.addi %168, %20 : i64
      wf.yield %169 : i64
    }
    %170 = arith.shli %96, %83 : i64
    %171 = wf.map %167 : tensor<?xi64> -> tensor<?xi64> {
    ^bb0(%172: i64):
      %173 = arith.addi %172, %170 : i64
      wf.yield %173 : i64
    }
    %174 = wf.map %171 : tensor<?xi64> -> tensor<?xi64> {
    ^bb0(%175: i64):
      %176 = arith.muli %175, %71 : i64
      wf.yield %176 : i64
    }
    %177 = wf.map %174 : tensor<?xi64> -> tensor<?xi64> {
    ^bb0(%178: i64):
      %179 = arith.shrsi %178, %72 : i64
      wf.yield %179 : i64
    }
    %180 = wf.map %174, %177 : tensor<?xi64>, tensor<?xi64> -> tensor<?xi64> {
    ^bb0(%181: i64, %182: i64):
      %183 = arith.xori %181, %182 : i64
      wf.yield %183 : i64
    }
    %184 = wf.map %180 : tensor<?xi64> -> tensor<?xi64> {
    ^bb0(%185: i64):
      %186 = arith.muli %185, %71 : i64
      wf.yield %186 : i64
    }
    %187 = wf.map %184 : tensor<?xi64> -> tensor<?xf64> {
    ^bb0(%188: i64):
      %189 = arith.sitofp %188 : i64 to f64
      %190 = arith.mulf %189, %73 : f64
      wf.yield %190 : f64
    }
    %191 = wf.map %187 : tensor<?xf64> -> tensor<?xcomplex<f64>> {
    ^bb0(%192: f64):
      %193 = complex.create %192, %21 : complex<f64>
      wf.yield %193 : complex<f64>
    }
    %194 = wf.map %125, %191 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%195: complex<f64>, %196: complex<f64>):
      %197 = arith.select %128, %195, %196 : complex<f64>
      wf.yield %197 : complex<f64>
    }
    %198 = tensor.splat %57[%4] : tensor<?xcomplex<f64>>
    %199 = wf.map %194 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%200: complex<f64>):
      %201 = complex.conj %200 : complex<f64>
      wf.yield %201 : complex<f64>
    }
    %202 = wf.map %199, %125 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%203: complex<f64>, %204: complex<f64>):
      %205 = complex.mul %203, %204 : complex<f64>
      wf.yield %205 : complex<f64>
    }
    %206 = wf.reduce add %202 : tensor<?xcomplex<f64>>
    %207 = arith.cmpi sgt, %158, %20 : i64
    %208, %209, %210, %211, %212, %213, %214, %215 = scf.while (%216 = %207, %217 = %158, %218 = %116, %219 = %78, %220 = %206, %221 = %125, %222 = %125, %223 = %198) : (i1, i64, f64, i1, complex<f64>, tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>>) -> (i1, i64, f64, i1, complex<f64>, tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>>) {
      scf.condition(%216) %216, %217, %218, %219, %220, %221, %222, %223 : i1, i64, f64, i1, complex<f64>, tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>>
    } do {
    ^bb0(%216: i1, %217: i64, %218: f64, %219: i1, %220: complex<f64>, %221: tensor<?xcomplex<f64>>, %222: tensor<?xcomplex<f64>>, %223: tensor<?xcomplex<f64>>):
      %224 = wf.spmv %A, %222 : !complex_matrix128, tensor<?xcomplex<f64>>
      %225 = wf.map %194 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%226: complex<f64>):
        %227 = complex.conj %226 : complex<f64>
        wf.yield %227 : complex<f64>
      }
      %228 = wf.map %225, %224 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%229: complex<f64>, %230: complex<f64>):
        %231 = complex.mul %229, %230 : complex<f64>
        wf.yield %231 : complex<f64>
      }
      %232 = wf.reduce add %228 : tensor<?xcomplex<f64>>
      %233 = complex.div %220, %232 : complex<f64>
      %234 = complex.re %233 : complex<f64>
      %235 = math.isfinite %234 : f64
      %236 = complex.im %233 : complex<f64>
      %237 = math.isfinite %236 : f64
      %238 = arith.andi %235, %237 : i1
      %239 = arith.select %238, %233, %57 : complex<f64>
      %240 = complex.neg %239 : complex<f64>
      %241 = wf.map %224 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%242: complex<f64>):
        %243 = complex.mul %240, %242 : complex<f64>
        wf.yield %243 : complex<f64>
      }
      %244 = wf.map %241, %221 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%245: complex<f64>, %246: complex<f64>):
        %247 = complex.add %245, %246 : complex<f64>
        wf.yield %247 : complex<f64>
      }
      %248 = wf.spmv %A, %244 : !complex_matrix128, tensor<?xcomplex<f64>>
      %249 = wf.map %248 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%250: complex<f64>):
        %251 = complex.mul %239, %250 : complex<f64>
        wf.yield %251 : complex<f64>
      }
      %252 = wf.map %249 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%253: complex<f64>):
        %254 = complex.conj %253 : complex<f64>
        wf.yield %254 : complex<f64>
      }
      %255 = wf.map %252, %244 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%256: complex<f64>, %257: complex<f64>):
        %258 = complex.mul %256, %257 : complex<f64>
        wf.yield %258 : complex<f64>
      }
      %259 = wf.reduce add %255 : tensor<?xcomplex<f64>>
      %260 = wf.map %249 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%261: complex<f64>):
        %262 = complex.conj %261 : complex<f64>
        wf.yield %262 : complex<f64>
      }
      %263 = wf.map %260, %249 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%264: complex<f64>, %265: complex<f64>):
        %266 = complex.mul %264, %265 : complex<f64>
        wf.yield %266 : complex<f64>
      }
      %267 = wf.reduce add %263 : tensor<?xcomplex<f64>>
      %268 = complex.div %259, %267 : complex<f64>
      %269 = complex.re %268 : complex<f64>
      %270 = math.isfinite %269 : f64
      %271 = complex.im %268 : complex<f64>
      %272 = math.isfinite %271 : f64
      %273 = arith.andi %270, %272 : i1
      %274 = arith.select %273, %268, %57 : complex<f64>
      %275 = complex.eq %274, %57 : complex<f64>
      %276 = arith.select %275, %76, %274 : complex<f64>
      %277 = complex.mul %276, %239 : complex<f64>
      %278 = wf.map %222 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%279: complex<f64>):
        %280 = complex.mul %239, %279 : complex<f64>
        wf.yield %280 : complex<f64>
      }
      %281 = wf.map %278, %223 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%282: complex<f64>, %283: complex<f64>):
        %284 = complex.add %282, %283 : complex<f64>
        wf.yield %284 : complex<f64>
      }
      %285 = wf.map %244 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%286: complex<f64>):
        %287 = complex.mul %277, %286 : complex<f64>
        wf.yield %287 : complex<f64>
      }
      %288 = wf.map %285, %281 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%289: complex<f64>, %290: complex<f64>):
        %291 = complex.add %289, %290 : complex<f64>
        wf.yield %291 : complex<f64>
      }
      %292 = complex.neg %277 : complex<f64>
      %293 = wf.map %248 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%294: complex<f64>):
        %295 = complex.mul %292, %294 : complex<f64>
        wf.yield %295 : complex<f64>
      }
      %296 = wf.map %293, %244 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%297: complex<f64>, %298: complex<f64>):
        %299 = complex.add %297, %298 : complex<f64>
        wf.yield %299 : complex<f64>
      }
      %300 = wf.map %194 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%301: complex<f64>):
        %302 = complex.conj %301 : complex<f64>
        wf.yield %302 : complex<f64>
      }
      %303 = wf.map %300, %296 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%304: complex<f64>, %305: complex<f64>):
        %306 = complex.mul %304, %305 : complex<f64>
        wf.yield %306 : complex<f64>
      }
      %307 = wf.reduce add %303 : tensor<?xcomplex<f64>>
      %308 = complex.div %307, %220 : complex<f64>
      %309 = complex.div %308, %276 : complex<f64>
      %310 = wf.map %224 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%311: complex<f64>):
        %312 = complex.mul %292, %311 : complex<f64>
        wf.yield %312 : complex<f64>
      }
      %313 = wf.map %310, %222 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%314: complex<f64>, %315: complex<f64>):
        %316 = complex.add %314, %315 : complex<f64>
        wf.yield %316 : complex<f64>
      }
      %317 = wf.map %313 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%318: complex<f64>):
        %319 = complex.mul %309, %318 : complex<f64>
        wf.yield %319 : complex<f64>
      }
      %320 = wf.map %317, %296 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%321: complex<f64>, %322: complex<f64>):
        %323 = complex.add %321, %322 : complex<f64>
        wf.yield %323 : complex<f64>
      }
      %324 = complex.neq %239, %57 : complex<f64>
      %325 = wf.map %296 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%326: complex<f64>):
        %327 = complex.conj %326 : complex<f64>
        wf.yield %327 : complex<f64>
      }
      %328 = wf.map %325, %296 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%329: complex<f64>, %330: complex<f64>):
        %331 = complex.mul %329, %330 : complex<f64>
        wf.yield %331 : complex<f64>
      }
      %332 = wf.reduce add %328 : tensor<?xcomplex<f64>>
      %333 = complex.re %332 : complex<f64>
      %334 = math.sqrt %333 : f64
      %335 = arith.mulf %160, %334 : f64
      %336 = arith.extui %324 : i1 to i64
      %337 = arith.subi %217, %336 : i64
      %338 = arith.cmpf olt, %335, %218 : f64
      %339 = arith.select %338, %335, %218 : f64
      %340 = arith.mulf %77, %339 : f64
      %341 = arith.cmpf ole, %335, %340 : f64
      %342 = arith.andi %324, %341 : i1
      %343 = arith.cmpf ogt, %335, %156 : f64
      %344 = arith.andi %342, %343 : i1
      %345 = arith.cmpi sgt, %337, %20 : i64
      %346 = arith.andi %344, %345 : i1
      %347 = arith.xori %341, %0 : i1
      scf.yield %346, %337, %339, %347, %307, %296, %320, %288 : i1, i64, f64, i1, complex<f64>, tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>>
    }
    %348 = arith.divf %31, %123 : f64
    %349 = complex.create %348, %21 : complex<f64>
    %350 = wf.map %215 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%351: complex<f64>):
      %352 = complex.mul %351, %349 : complex<f64>
      wf.yield %352 : complex<f64>
    }
    %353 = wf.map %350 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%354: complex<f64>):
      %355 = complex.mul %354, %80 : complex<f64>
      wf.yield %355 : complex<f64>
    }
    %356 = wf.map %95, %353 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%357: complex<f64>, %358: complex<f64>):
      %359 = complex.add %357, %358 : complex<f64>
      wf.yield %359 : complex<f64>
    }
    %360 = wf.map %356 : tensor<?xcomplex<f64>> -> tensor<?xi1> {
    ^bb0(%361: complex<f64>):
      %362 = complex.re %361 : complex<f64>
      %363 = math.isfinite %362 : f64
      %364 = complex.im %361 : complex<f64>
      %365 = math.isfinite %364 : f64
      %366 = arith.andi %363, %365 : i1
      wf.yield %366 : i1
    }
    %367 = wf.map %360, %356, %95 : tensor<?xi1>, tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%368: i1, %369: complex<f64>, %370: complex<f64>):
      %371 = arith.select %368, %369, %370 : complex<f64>
      wf.yield %371 : complex<f64>
    }
    %372 = wf.map %95, %367 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%373: complex<f64>, %374: complex<f64>):
      %375 = arith.select %211, %373, %374 : complex<f64>
      wf.yield %375 : complex<f64>
    }
    %376 = arith.divf %116, %82 : f64
    %377 = arith.cmpf olt, %210, %376 : f64
    %378 = arith.andi %211, %377 : i1
    %379 = arith.mulf %68, %210 : f64
    %380 = arith.select %378, %379, %21 : f64
    %381 = arith.subi %158, %209 : i64
    %382 = arith.addi %96, %30 : i64
    %383 = arith.addi %97, %381 : i64
    scf.yield %152, %372, %382, %383, %380, %134, %138, %139, %140, %145 : i1, tensor<?xcomplex<f64>>, i64, i64, f64, tensor<?xcomplex<f64>>, f64, f64, f64, i64
  }
  return %89, %87, %90 : tensor<?xcomplex<f64>>, i64, f64
}

func.func @minres_c128(%A: !complex_matrix128, %b: tensor<?xcomplex<f64>>, %x0: tensor<?xcomplex<f64>>, %rtol: f64, %max_iterations: i64) -> (tensor<?xcomplex<f64>> {wf.may_alias = [2]}, i64, f64) {
  %0 = arith.constant true
  %1 = wf.dim %A, 0 : !complex_matrix128
  %2 = wf.dim %A, 1 : !complex_matrix128
  %3 = arith.constant 0 : index
  %4 = tensor.dim %b, %3 : tensor<?xcomplex<f64>>
  %5 = tensor.dim %x0, %3 : tensor<?xcomplex<f64>>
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
  %16 = wf.map %b : tensor<?xcomplex<f64>> -> tensor<?xf64> {
  ^bb0(%17: complex<f64>):
    %18 = complex.abs %17 : complex<f64>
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
  %38 = complex.create %37, %21 : complex<f64>
  %39 = wf.map %b : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
  ^bb0(%40: complex<f64>):
    %41 = complex.mul %38, %40 : complex<f64>
    wf.yield %41 : complex<f64>
  }
  %42 = wf.map %39 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
  ^bb0(%43: complex<f64>):
    %44 = complex.conj %43 : complex<f64>
    wf.yield %44 : complex<f64>
  }
  %45 = wf.map %42, %39 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
  ^bb0(%46: complex<f64>, %47: complex<f64>):
    %48 = complex.mul %46, %47 : complex<f64>
    wf.yield %48 : complex<f64>
  }
  %49 = wf.reduce add %45 : tensor<?xcomplex<f64>>
  %50 = complex.re %49 : complex<f64>
  %51 = math.sqrt %50 : f64
  %52 = arith.divf %32, %37 : f64
  %53 = arith.mulf %51, %52 : f64
  %54 = arith.maximumf %53, %24 : f64
  %55 = complex.create %32, %21 : complex<f64>
  %56 = arith.cmpf oeq, %22, %21 : f64
  %57 = complex.constant [0.0 : f64, 0.0 : f64] : complex<f64>
  %58 = wf.map %x0 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
  ^bb0(%59: complex<f64>):
    %60 = arith.select %56, %57, %59 : complex<f64>
    wf.yield %60 : complex<f64>
  }
  %61 = arith.mulf %32, %21 : f64
  %62 = arith.divf %61, %54 : f64
  %63 = arith.maximumf %rtol, %62 : f64
  %64 = arith.cmpi eq, %2, %5 : index
  cf.assert %64, "shapes (?, ?) and (?,) are not aligned"
  %65 = arith.cmpi eq, %1, %5 : index
  cf.assert %65, "operands could not be broadcast together with shapes (?,) (?,)"
  %66 = arith.cmpi eq, %1, %4 : index
  cf.assert %66, "operands could not be broadcast together with shapes (?,) (?,)"
  %67 = arith.constant 0x7FF0000000000000 : f64
  %68 = arith.constant 4 : i64
  %69 = arith.constant 2.0 : f64
  %70 = arith.divf %63, %69 : f64
  %71 = arith.constant 1.7763568394002505e-15 : f64
  %72 = arith.cmpi eq, %2, %4 : index
  cf.assert %72, "shapes (?, ?) and (?,) are not aligned"
  %73 = arith.constant 100.0 : f64
  %74 = arith.divf %31, %32 : f64
  %75 = complex.create %74, %21 : complex<f64>
  %76 = arith.cmpi eq, %4, %5 : index
  cf.assert %76, "operands could not be broadcast together with shapes (?,) (?,)"
  %77 = arith.constant 4.0 : f64
  %78, %79, %80, %81, %82, %83, %84, %85, %86, %87 = scf.while (%88 = %0, %89 = %58, %90 = %20, %91 = %20, %92 = %21, %93 = %58, %94 = %67, %95 = %67, %96 = %67, %97 = %20) : (i1, tensor<?xcomplex<f64>>, i64, i64, f64, tensor<?xcomplex<f64>>, f64, f64, f64, i64) -> (i1, tensor<?xcomplex<f64>>, i64, i64, f64, tensor<?xcomplex<f64>>, f64, f64, f64, i64) {
    scf.condition(%88) %88, %89, %90, %91, %92, %93, %94, %95, %96, %97 : i1, tensor<?xcomplex<f64>>, i64, i64, f64, tensor<?xcomplex<f64>>, f64, f64, f64, i64
  } do {
  ^bb0(%88: i1, %89: tensor<?xcomplex<f64>>, %90: i64, %91: i64, %92: f64, %93: tensor<?xcomplex<f64>>, %94: f64, %95: f64, %96: f64, %97: i64):
    %98 = wf.map %b : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%99: complex<f64>):
      %100 = complex.mul %55, %99 : complex<f64>
      wf.yield %100 : complex<f64>
    }
    %101 = wf.map %89 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%102: complex<f64>):
      %103 = complex.mul %55, %102 : complex<f64>
      wf.yield %103 : complex<f64>
    }
    %104 = wf.spmv %A, %101 : !complex_matrix128, tensor<?xcomplex<f64>>
    %105 = wf.map %101 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%106: complex<f64>):
      %107 = complex.mul %57, %106 : complex<f64>
      wf.yield %107 : complex<f64>
    }
    %108 = wf.map %104, %105 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%109: complex<f64>, %110: complex<f64>):
      %111 = complex.sub %109, %110 : complex<f64>
      wf.yield %111 : complex<f64>
    }
    %112 = wf.map %98, %108 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%113: complex<f64>, %114: complex<f64>):
      %115 = complex.sub %113, %114 : complex<f64>
      wf.yield %115 : complex<f64>
    }
    %116 = wf.nrm2 %112 : tensor<?xcomplex<f64>>
    %117 = arith.divf %116, %54 : f64
    %118 = math.sqrt %116 : f64
    %119 = arith.mulf %118, %118 : f64
    %120 = arith.maximumf %119, %24 : f64
    %121 = arith.bitcast %120 : f64 to i64
    %122 = arith.andi %121, %27 : i64
    %123 = arith.bitcast %122 : i64 to f64
    %124 = arith.divf %31, %123 : f64
    %125 = complex.create %124, %21 : complex<f64>
    %126 = wf.map %112 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%127: complex<f64>):
      %128 = complex.mul %125, %127 : complex<f64>
      wf.yield %128 : complex<f64>
    }
    %129 = wf.map %112 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%130: complex<f64>):
      %131 = complex.mul %125, %130 : complex<f64>
      wf.yield %131 : complex<f64>
    }
    %132 = arith.cmpi eq, %90, %20 : i64
    %133 = arith.maximumf %96, %63 : f64
    %134 = arith.cmpf ole, %117, %133 : f64
    %135 = arith.cmpf olt, %117, %95 : f64
    %136 = arith.andi %135, %134 : i1
    %137 = arith.ori %132, %136 : i1
    %138 = wf.map %89, %93 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%139: complex<f64>, %140: complex<f64>):
      %141 = arith.select %137, %139, %140 : complex<f64>
      wf.yield %141 : complex<f64>
    }
    %142 = arith.select %137, %117, %94 : f64
    %143 = arith.select %137, %117, %95 : f64
    %144 = arith.select %132, %117, %96 : f64
    %145 = arith.divf %95, %69 : f64
    %146 = arith.cmpf olt, %117, %145 : f64
    %147 = arith.andi %137, %146 : i1
    %148 = arith.addi %97, %30 : i64
    %149 = arith.select %147, %20, %148 : i64
    %150 = math.isfinite %117 : f64
    %151 = arith.cmpi slt, %149, %68 : i64
    %152 = arith.andi %150, %151 : i1
    %153 = arith.cmpf ogt, %143, %63 : f64
    %154 = arith.andi %153, %152 : i1
    %155 = arith.cmpi slt, %91, %max_iterations : i64
    %156 = arith.andi %154, %155 : i1
    %157 = arith.select %132, %63, %70 : f64
    %158 = arith.mulf %71, %117 : f64
    %159 = arith.maximumf %92, %158 : f64
    %160 = arith.maximumf %157, %159 : f64
    %161 = arith.subi %max_iterations, %91 : i64
    %162 = arith.select %156, %161, %20 : i64
    %163 = arith.mulf %124, %54 : f64
    %164 = arith.divf %31, %163 : f64
    %165 = wf.map %126 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%166: complex<f64>):
      %167 = complex.conj %166 : complex<f64>
      wf.yield %167 : complex<f64>
    }
    %168 = wf.map %165, %129 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%169: complex<f64>, %170: complex<f64>):
      %171 = complex.mul %169, %170 : complex<f64>
      wf.yield %171 : complex<f64>
    }
    %172 = wf.reduce add %168 : tensor<?xcomplex<f64>>
    %173 = complex.re %172 : complex<f64>
    %174 = math.sqrt %173 : f64
    %175 = arith.divf %31, %174 : f64
    %176 = complex.create %175, %21 : complex<f64>
    %177 = wf.map %126 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%178: complex<f64>):
      %179 = complex.mul %176, %178 : complex<f64>
      wf.yield %179 : complex<f64>
    }
    %180 = wf.map %129 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%181: complex<f64>):
      %182 = complex.mul %176, %181 : complex<f64>
      wf.yield %182 : complex<f64>
    }
    %183 = tensor.splat %57[%4] : tensor<?xcomplex<f64>>
    %184 = arith.cmpi sgt, %162, %20 : i64
    %185, %186, %187, %188, %189, %190, %191, %192, %193, %194, %195, %196, %197, %198, %199, %200, %201, %202, %203, %204, %205 = scf.while (%206 = %184, %207 = %162, %208 = %117, %209 = %180, %210 = %177, %211 = %21, %212 = %21, %213 = %174, %214 = %183, %215 = %21, %216 = %183, %217 = %21, %218 = %21, %219 = %21, %220 = %31, %221 = %21, %222 = %183, %223 = %31, %224 = %21, %225 = %183, %226 = %31) : (i1, i64, f64, tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>>, f64, f64, f64, tensor<?xcomplex<f64>>, f64, tensor<?xcomplex<f64>>, f64, f64, f64, f64, f64, tensor<?xcomplex<f64>>, f64, f64, tensor<?xcomplex<f64>>, f64) -> (i1, i64, f64, tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>>, f64, f64, f64, tensor<?xcomplex<f64>>, f64, tensor<?xcomplex<f64>>, f64, f64, f64, f64, f64, tensor<?xcomplex<f64>>, f64, f64, tensor<?xcomplex<f64>>, f64) {
      scf.condition(%206) %206, %207, %208, %209, %210, %211, %212, %213, %214, %215, %216, %217, %218, %219, %220, %221, %222, %223, %224, %225, %226 : i1, i64, f64, tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>>, f64, f64, f64, tensor<?xcomplex<f64>>, f64, tensor<?xcomplex<f64>>, f64, f64, f64, f64, f64, tensor<?xcomplex<f64>>, f64, f64, tensor<?xcomplex<f64>>, f64
    } do {
    ^bb0(%206: i1, %207: i64, %208: f64, %209: tensor<?xcomplex<f64>>, %210: tensor<?xcomplex<f64>>, %211: f64, %212: f64, %213: f64, %214: tensor<?xcomplex<f64>>, %215: f64, %216: tensor<?xcomplex<f64>>, %217: f64, %218: f64, %219: f64, %220: f64, %221: f64, %222: tensor<?xcomplex<f64>>, %223: f64, %224: f64, %225: tensor<?xcomplex<f64>>, %226: f64):
      %227 = complex.create %224, %21 : complex<f64>
      %228 = wf.map %216 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%229: complex<f64>):
        %230 = complex.mul %227, %229 : complex<f64>
        wf.yield %230 : complex<f64>
      }
      %231 = wf.spmv %A, %209 : !complex_matrix128, tensor<?xcomplex<f64>>
      %232 = wf.map %209 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%233: complex<f64>):
        %234 = complex.mul %57, %233 : complex<f64>
        wf.yield %234 : complex<f64>
      }
      %235 = wf.map %231, %232 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%236: complex<f64>, %237: complex<f64>):
        %238 = complex.sub %236, %237 : complex<f64>
        wf.yield %238 : complex<f64>
      }
      %239 = wf.map %235, %228 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%240: complex<f64>, %241: complex<f64>):
        %242 = complex.sub %240, %241 : complex<f64>
        wf.yield %242 : complex<f64>
      }
      %243 = wf.map %209 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%244: complex<f64>):
        %245 = complex.conj %244 : complex<f64>
        wf.yield %245 : complex<f64>
      }
      %246 = wf.map %243, %239 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%247: complex<f64>, %248: complex<f64>):
        %249 = complex.mul %247, %248 : complex<f64>
        wf.yield %249 : complex<f64>
      }
      %250 = wf.reduce add %246 : tensor<?xcomplex<f64>>
      %251 = complex.re %250 : complex<f64>
      %252 = wf.map %239 : tensor<?xcomplex<f64>> -> tensor<?xf64> {
      ^bb0(%253: complex<f64>):
        %254 = complex.abs %253 : complex<f64>
        wf.yield %254 : f64
      }
      %255 = wf.reduce max %252 : tensor<?xf64>
      %256 = arith.maximumf %24, %255 : f64
      %257 = arith.maximumf %256, %24 : f64
      %258 = arith.bitcast %257 : f64 to i64
      %259 = arith.andi %258, %27 : i64
      %260 = arith.bitcast %259 : i64 to f64
      %261 = arith.divf %31, %260 : f64
      %262 = arith.negf %251 : f64
      %263 = complex.create %262, %21 : complex<f64>
      %264 = wf.map %210 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%265: complex<f64>):
        %266 = complex.mul %263, %265 : complex<f64>
        wf.yield %266 : complex<f64>
      }
      %267 = wf.map %264, %239 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%268: complex<f64>, %269: complex<f64>):
        %270 = complex.add %268, %269 : complex<f64>
        wf.yield %270 : complex<f64>
      }
      %271 = complex.create %261, %21 : complex<f64>
      %272 = wf.map %267 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%273: complex<f64>):
        %274 = complex.mul %271, %273 : complex<f64>
        wf.yield %274 : complex<f64>
      }
      %275 = wf.map %272 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%276: complex<f64>):
        %277 = complex.conj %276 : complex<f64>
        wf.yield %277 : complex<f64>
      }
      %278 = wf.map %275, %272 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%279: complex<f64>, %280: complex<f64>):
        %281 = complex.mul %279, %280 : complex<f64>
        wf.yield %281 : complex<f64>
      }
      %282 = wf.reduce add %278 : tensor<?xcomplex<f64>>
      %283 = complex.re %282 : complex<f64>
      %284 = math.sqrt %283 : f64
      %285 = arith.cmpf ogt, %284, %21 : f64
      %286 = arith.divf %31, %284 : f64
      %287 = arith.select %285, %286, %21 : f64
      %288 = arith.divf %284, %261 : f64
      %289 = complex.create %287, %21 : complex<f64>
      %290 = wf.map %272 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%291: complex<f64>):
        %292 = complex.mul %289, %291 : complex<f64>
        wf.yield %292 : complex<f64>
      }
      %293 = wf.map %272 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%294: complex<f64>):
        %295 = complex.mul %289, %294 : complex<f64>
        wf.yield %295 : complex<f64>
      }
      %296 = arith.mulf %223, %226 : f64
      %297 = arith.mulf %296, %224 : f64
      %298 = arith.mulf %212, %251 : f64
      %299 = arith.addf %297, %298 : f64
      %300 = arith.divf %299, %220 : f64
      %301 = arith.mulf %223, %251 : f64
      %302 = arith.mulf %212, %226 : f64
      %303 = arith.mulf %302, %224 : f64
      %304 = arith.subf %301, %303 : f64
      %305 = arith.negf %221 : f64
      %306 = arith.negf %300 : f64
      %307 = complex.create %306, %21 : complex<f64>
      %308 = wf.map %214 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%309: complex<f64>):
        %310 = complex.mul %307, %309 : complex<f64>
        wf.yield %310 : complex<f64>
      }
      %311 = wf.map %308, %209 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%312: complex<f64>, %313: complex<f64>):
        %314 = complex.add %312, %313 : complex<f64>
        wf.yield %314 : complex<f64>
      }
      %315 = complex.create %305, %21 : complex<f64>
      %316 = wf.map %225 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%317: complex<f64>):
        %318 = complex.mul %315, %317 : complex<f64>
        wf.yield %318 : complex<f64>
      }
      %319 = wf.map %316, %311 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%320: complex<f64>, %321: complex<f64>):
        %322 = complex.add %320, %321 : complex<f64>
        wf.yield %322 : complex<f64>
      }
      %323 = arith.mulf %300, %217 : f64
      %324 = arith.mulf %221, %218 : f64
      %325 = arith.addf %323, %324 : f64
      %326 = arith.mulf %300, %218 : f64
      %327 = arith.mulf %221, %219 : f64
      %328 = arith.addf %326, %327 : f64
      %329 = arith.mulf %300, %325 : f64
      %330 = arith.mulf %221, %328 : f64
      %331 = arith.addf %329, %330 : f64
      %332 = math.absf %331 : f64
      %333 = arith.addf %31, %332 : f64
      %334 = arith.negf %325 : f64
      %335 = arith.mulf %212, %288 : f64
      %336 = arith.divf %335, %220 : f64
      %337 = math.absf %304 : f64
      %338 = math.absf %288 : f64
      %339 = arith.maximumf %337, %338 : f64
      %340 = arith.minimumf %337, %338 : f64
      %341 = arith.cmpf oeq, %339, %21 : f64
      %342 = arith.divf %340, %339 : f64
      %343 = arith.mulf %342, %342 : f64
      %344 = arith.addf %31, %343 : f64
      %345 = math.sqrt %344 : f64
      %346 = arith.mulf %339, %345 : f64
      %347 = arith.select %341, %21, %346 : f64
      %348 = math.isinf %304 : f64
      %349 = math.isinf %288 : f64
      %350 = arith.ori %348, %349 : i1
      %351 = arith.select %350, %67, %347 : f64
      %352 = arith.divf %304, %351 : f64
      %353 = arith.divf %288, %351 : f64
      %354 = math.absf %251 : f64
      %355 = arith.maximumf %354, %338 : f64
      %356 = arith.minimumf %354, %338 : f64
      %357 = arith.cmpf oeq, %355, %21 : f64
      %358 = arith.divf %356, %355 : f64
      %359 = arith.mulf %358, %358 : f64
      %360 = arith.addf %31, %359 : f64
      %361 = math.sqrt %360 : f64
      %362 = arith.mulf %355, %361 : f64
      %363 = arith.select %357, %21, %362 : f64
      %364 = math.isinf %251 : f64
      %365 = arith.ori %364, %349 : i1
      %366 = arith.select %365, %67, %363 : f64
      %367 = arith.maxnumf %211, %366 : f64
      %368 = math.absf %352 : f64
      %369 = math.sqrt %333 : f64
      %370 = arith.mulf %368, %369 : f64
      %371 = arith.divf %370, %351 : f64
      %372 = arith.mulf %352, %352 : f64
      %373 = arith.mulf %367, %371 : f64
      %374 = arith.divf %372, %71 : f64
      %375 = arith.addf %73, %374 : f64
      %376 = arith.cmpf olt, %373, %375 : f64
      %377 = arith.mulf %352, %213 : f64
      %378 = arith.divf %377, %351 : f64
      %379 = complex.create %378, %21 : complex<f64>
      %380 = wf.map %319 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%381: complex<f64>):
        %382 = complex.mul %379, %381 : complex<f64>
        wf.yield %382 : complex<f64>
      }
      %383 = wf.map %380, %222 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%384: complex<f64>, %385: complex<f64>):
        %386 = complex.add %384, %385 : complex<f64>
        wf.yield %386 : complex<f64>
      }
      %387 = wf.map %383, %222 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%388: complex<f64>, %389: complex<f64>):
        %390 = arith.select %376, %388, %389 : complex<f64>
        wf.yield %390 : complex<f64>
      }
      %391 = math.absf %213 : f64
      %392 = arith.mulf %391, %371 : f64
      %393 = arith.maximumf %215, %392 : f64
      %394 = arith.select %376, %393, %215 : f64
      %395 = arith.negf %353 : f64
      %396 = arith.mulf %395, %213 : f64
      %397 = arith.select %376, %396, %213 : f64
      %398 = math.absf %397 : f64
      %399 = arith.mulf %164, %398 : f64
      %400 = arith.extui %376 : i1 to i64
      %401 = arith.subi %207, %400 : i64
      %402 = arith.cmpf olt, %399, %208 : f64
      %403 = arith.select %402, %399, %208 : f64
      %404 = arith.mulf %67, %403 : f64
      %405 = arith.cmpf ole, %399, %404 : f64
      %406 = arith.andi %376, %405 : i1
      %407 = arith.cmpf ogt, %399, %160 : f64
      %408 = arith.andi %406, %407 : i1
      %409 = arith.cmpi sgt, %401, %20 : i64
      %410 = arith.andi %408, %409 : i1
      scf.yield %410, %401, %403, %293, %290, %367, %353, %397, %319, %394, %210, %333, %334, %217, %351, %336, %387, %352, %288, %214, %223 : i1, i64, f64, tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>>, f64, f64, f64, tensor<?xcomplex<f64>>, f64, tensor<?xcomplex<f64>>, f64, f64, f64, f64, f64, tensor<?xcomplex<f64>>, f64, f64, tensor<?xcomplex<f64>>, f64
    }
    %411 = arith.divf %192, %174 : f64
    %412 = arith.mulf %411, %411 : f64
    %413 = arith.subf %31, %412 : f64
    %414 = arith.mulf %190, %194 : f64
    %415 = arith.divf %414, %174 : f64
    %416 = arith.divf %415, %69 : f64
    %417 = arith.divf %413, %71 : f64
    %418 = arith.addf %73, %417 : f64
    %419 = arith.cmpf olt, %416, %418 : f64
    %420 = arith.xori %419, %0 : i1
    %421 = arith.divf %31, %124 : f64
    %422 = complex.create %421, %21 : complex<f64>
    %423 = wf.map %201 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%424: complex<f64>):
      %425 = complex.mul %424, %422 : complex<f64>
      wf.yield %425 : complex<f64>
    }
    %426 = wf.map %423 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%427: complex<f64>):
      %428 = complex.mul %427, %75 : complex<f64>
      wf.yield %428 : complex<f64>
    }
    %429 = wf.map %89, %426 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%430: complex<f64>, %431: complex<f64>):
      %432 = complex.add %430, %431 : complex<f64>
      wf.yield %432 : complex<f64>
    }
    %433 = wf.map %429 : tensor<?xcomplex<f64>> -> tensor<?xi1> {
    ^bb0(%434: complex<f64>):
      %435 = complex.re %434 : complex<f64>
      %436 = math.isfinite %435 : f64
      %437 = complex.im %434 : complex<f64>
      %438 = math.isfinite %437 : f64
      %439 = arith.andi %436, %438 : i1
      wf.yield %439 : i1
    }
    %440 = wf.map %433, %429, %89 : tensor<?xi1>, tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%441: i1, %442: complex<f64>, %443: complex<f64>):
      %444 = arith.select %441, %442, %443 : complex<f64>
      wf.yield %444 : complex<f64>
    }
    %445 = wf.map %89, %440 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%446: complex<f64>, %447: complex<f64>):
      %448 = arith.select %420, %446, %447 : complex<f64>
      wf.yield %448 : complex<f64>
    }
    %449 = arith.divf %117, %77 : f64
    %450 = arith.cmpf olt, %187, %449 : f64
    %451 = arith.andi %420, %450 : i1
    %452 = arith.mulf %69, %187 : f64
    %453 = arith.select %451, %452, %21 : f64
    %454 = arith.subi %162, %186 : i64
    %455 = arith.addi %90, %30 : i64
    %456 = arith.addi %91, %454 : i64
    scf.yield %156, %445, %455, %456, %453, %138, %142, %143, %144, %149 : i1, tensor<?xcomplex<f64>>, i64, i64, f64, tensor<?xcomplex<f64>>, f64, f64, f64, i64
  }
  return %83, %81, %84 : tensor<?xcomplex<f64>>, i64, f64
}

func.func @gmres_c128(%A: !complex_matrix128, %b: tensor<?xcomplex<f64>>, %x0: tensor<?xcomplex<f64>>, %rtol: f64, %max_cycles: i64, %restart: i64) -> (tensor<?xcomplex<f64>> {wf.may_alias = [2]}, i64, f64) {
  %0 = arith.constant true
  %1 = wf.dim %A, 0 : !complex_matrix128
  %2 = wf.dim %A, 1 : !complex_matrix128
  %3 = arith.constant 0 : index
  %4 = tensor.dim %b, %3 : tensor<?xcomplex<f64>>
  %5 = tensor.dim %x0, %3 : tensor<?xcomplex<f64>>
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
  %38 = complex.constant [0.0 : f64, 0.0 : f64] : complex<f64>
  %39 = tensor.splat %38[%34, %4] : tensor<?x?xcomplex<f64>>
  %40 = wf.map %b : tensor<?xcomplex<f64>> -> tensor<?xf64> {
  ^bb0(%41: complex<f64>):
    %42 = complex.abs %41 : complex<f64>
    wf.yield %42 : f64
  }
  %43 = wf.reduce max %40 : tensor<?xf64>
  %44 = arith.maximumf %37, %43 : f64
  %45 = math.sqrt %44 : f64
  %46 = arith.constant 2.2250738585072014e-308 : f64
  %47 = arith.maximumf %45, %46 : f64
  %48 = arith.bitcast %47 : f64 to i64
  %49 = arith.constant 9218868437227405312 : i64
  %50 = arith.andi %48, %49 : i64
  %51 = arith.bitcast %50 : i64 to f64
  %52 = arith.constant 1.0 : f64
  %53 = arith.divf %52, %51 : f64
  %54 = arith.maximumf %44, %46 : f64
  %55 = arith.bitcast %54 : f64 to i64
  %56 = arith.andi %55, %49 : i64
  %57 = arith.bitcast %56 : i64 to f64
  %58 = arith.divf %52, %57 : f64
  %59 = complex.create %58, %37 : complex<f64>
  %60 = wf.map %b : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
  ^bb0(%61: complex<f64>):
    %62 = complex.mul %59, %61 : complex<f64>
    wf.yield %62 : complex<f64>
  }
  %63 = wf.map %60 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
  ^bb0(%64: complex<f64>):
    %65 = complex.conj %64 : complex<f64>
    wf.yield %65 : complex<f64>
  }
  %66 = wf.map %63, %60 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
  ^bb0(%67: complex<f64>, %68: complex<f64>):
    %69 = complex.mul %67, %68 : complex<f64>
    wf.yield %69 : complex<f64>
  }
  %70 = wf.reduce add %66 : tensor<?xcomplex<f64>>
  %71 = complex.re %70 : complex<f64>
  %72 = math.sqrt %71 : f64
  %73 = arith.divf %53, %58 : f64
  %74 = arith.mulf %72, %73 : f64
  %75 = arith.maximumf %74, %46 : f64
  %76 = complex.create %53, %37 : complex<f64>
  %77 = arith.cmpf oeq, %44, %37 : f64
  %78 = wf.map %x0 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
  ^bb0(%79: complex<f64>):
    %80 = arith.select %77, %38, %79 : complex<f64>
    wf.yield %80 : complex<f64>
  }
  %81 = arith.mulf %53, %37 : f64
  %82 = arith.divf %81, %75 : f64
  %83 = arith.maximumf %rtol, %82 : f64
  %84 = arith.cmpi eq, %2, %5 : index
  cf.assert %84, "shapes (?, ?) and (?,) are not aligned"
  %85 = arith.cmpi eq, %1, %4 : index
  cf.assert %85, "operands could not be broadcast together with shapes (?,) (?,)"
  %86 = arith.constant 0x7FF0000000000000 : f64
  %87 = arith.constant 4 : i64
  %88 = arith.constant 2 : i64
  %89 = arith.constant 2.0 : f64
  %90 = arith.divf %83, %89 : f64
  %91 = arith.constant 1.7763568394002505e-15 : f64
  %92 = arith.constant false
  %93 = arith.constant 1 : index
  %94 = arith.addi %34, %93 : index
  %95 = arith.cmpi slt, %35, %94 : index
  cf.assert %95, "negative dimensions are not allowed"
  %96 = arith.cmpi slt, %3, %34 : index
  cf.assert %96, "index 0 is out of bounds for axis 0"
  %97 = arith.cmpi eq, %2, %4 : index
  cf.assert %97, "shapes (?, ?) and (?,) are not aligned"
  %98 = arith.constant 1.4901161193847656e-08 : f64
  %99 = arith.cmpi slt, %3, %94 : index
  %100 = arith.maxsi %94, %3 : index
  %101 = arith.cmpi eq, %94, %100 : index
  %102 = arith.cmpi slt, %3, %100 : index
  %103 = arith.constant 8.881784197001252e-16 : f64
  cf.assert %99, "index 0 is out of bounds for axis 0"
  %104 = arith.constant 4.0 : f64
  %105 = arith.constant 2.220446049250313e-16 : f64
  %106 = arith.constant 0.99 : f64
  %107 = arith.divf %52, %53 : f64
  %108 = complex.create %107, %37 : complex<f64>
  %109 = arith.cmpi eq, %4, %5 : index
  cf.assert %109, "operands could not be broadcast together with shapes (?,) (?,)"
  %110, %111, %112, %113, %114, %115, %116, %117, %118, %119, %120 = scf.while (%121 = %0, %122 = %78, %123 = %22, %124 = %22, %125 = %37, %126 = %78, %127 = %86, %128 = %86, %129 = %86, %130 = %22, %131 = %39) : (i1, tensor<?xcomplex<f64>>, i64, i64, f64, tensor<?xcomplex<f64>>, f64, f64, f64, i64, tensor<?x?xcomplex<f64>>) -> (i1, tensor<?xcomplex<f64>>, i64, i64, f64, tensor<?xcomplex<f64>>, f64, f64, f64, i64, tensor<?x?xcomplex<f64>>) {
    scf.condition(%121) %121, %122, %123, %124, %125, %126, %127, %128, %129, %130, %131 : i1, tensor<?xcomplex<f64>>, i64, i64, f64, tensor<?xcomplex<f64>>, f64, f64, f64, i64, tensor<?x?xcomplex<f64>>
  } do {
  ^bb0(%121: i1, %122: tensor<?xcomplex<f64>>, %123: i64, %124: i64, %125: f64, %126: tensor<?xcomplex<f64>>, %127: f64, %128: f64, %129: f64, %130: i64, %131: tensor<?x?xcomplex<f64>>):
    %132 = wf.map %b : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%133: complex<f64>):
      %134 = complex.mul %76, %133 : complex<f64>
      wf.yield %134 : complex<f64>
    }
    %135 = wf.map %122 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%136: complex<f64>):
      %137 = complex.mul %76, %136 : complex<f64>
      wf.yield %137 : complex<f64>
    }
    %138 = wf.spmv %A, %135 : !complex_matrix128, tensor<?xcomplex<f64>>
    %139 = wf.map %132, %138 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%140: complex<f64>, %141: complex<f64>):
      %142 = complex.sub %140, %141 : complex<f64>
      wf.yield %142 : complex<f64>
    }
    %143 = wf.nrm2 %139 : tensor<?xcomplex<f64>>
    %144 = arith.divf %143, %75 : f64
    %145 = math.sqrt %143 : f64
    %146 = arith.mulf %145, %145 : f64
    %147 = arith.maximumf %146, %46 : f64
    %148 = arith.bitcast %147 : f64 to i64
    %149 = arith.andi %148, %49 : i64
    %150 = arith.bitcast %149 : i64 to f64
    %151 = arith.divf %52, %150 : f64
    %152 = complex.create %151, %37 : complex<f64>
    %153 = wf.map %139 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%154: complex<f64>):
      %155 = complex.mul %152, %154 : complex<f64>
      wf.yield %155 : complex<f64>
    }
    %156 = wf.map %139 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%157: complex<f64>):
      %158 = complex.mul %152, %157 : complex<f64>
      wf.yield %158 : complex<f64>
    }
    %159 = arith.cmpi eq, %123, %22 : i64
    %160 = arith.maximumf %129, %83 : f64
    %161 = arith.cmpf ole, %144, %160 : f64
    %162 = arith.cmpf olt, %144, %128 : f64
    %163 = arith.andi %162, %161 : i1
    %164 = arith.ori %159, %163 : i1
    %165 = wf.map %122, %126 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%166: complex<f64>, %167: complex<f64>):
      %168 = arith.select %164, %166, %167 : complex<f64>
      wf.yield %168 : complex<f64>
    }
    %169 = arith.select %164, %144, %127 : f64
    %170 = arith.select %164, %144, %128 : f64
    %171 = arith.select %159, %144, %129 : f64
    %172 = arith.divf %128, %89 : f64
    %173 = arith.cmpf olt, %144, %172 : f64
    %174 = arith.andi %164, %173 : i1
    %175 = arith.addi %130, %16 : i64
    %176 = arith.select %174, %22, %175 : i64
    %177 = math.isfinite %144 : f64
    %178 = arith.cmpi slt, %176, %87 : i64
    %179 = arith.andi %177, %178 : i1
    %180 = arith.cmpf ogt, %170, %83 : f64
    %181 = arith.andi %180, %179 : i1
    %182 = arith.cmpi slt, %124, %33 : i64
    %183 = arith.andi %181, %182 : i1
    %184 = arith.select %159, %83, %90 : f64
    %185 = arith.mulf %91, %144 : f64
    %186 = arith.maximumf %125, %185 : f64
    %187 = arith.maximumf %184, %186 : f64
    %188 = arith.subi %33, %124 : i64
    %189 = arith.select %183, %188, %22 : i64
    %190 = arith.mulf %151, %75 : f64
    %191 = arith.divf %52, %190 : f64
    %192 = tensor.splat %38[%4] : tensor<?xcomplex<f64>>
    %193 = wf.nrm2 %156 : tensor<?xcomplex<f64>>
    %194 = arith.minsi %20, %189 : i64
    %195 = arith.cmpi sgt, %194, %22 : i64
    %196 = arith.cmpf ogt, %144, %187 : f64
    %197 = arith.andi %195, %196 : i1
    %198, %199, %200, %201, %202, %203, %204, %205, %206, %207, %208 = scf.while (%209 = %197, %210 = %194, %211 = %144, %212 = %193, %213 = %156, %214 = %37, %215 = %189, %216 = %153, %217 = %192, %218 = %187, %219 = %131) : (i1, i64, f64, f64, tensor<?xcomplex<f64>>, f64, i64, tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>>, f64, tensor<?x?xcomplex<f64>>) -> (i1, i64, f64, f64, tensor<?xcomplex<f64>>, f64, i64, tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>>, f64, tensor<?x?xcomplex<f64>>) {
      scf.condition(%209) %209, %210, %211, %212, %213, %214, %215, %216, %217, %218, %219 : i1, i64, f64, f64, tensor<?xcomplex<f64>>, f64, i64, tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>>, f64, tensor<?x?xcomplex<f64>>
    } do {
    ^bb0(%209: i1, %210: i64, %211: f64, %212: f64, %213: tensor<?xcomplex<f64>>, %214: f64, %215: i64, %216: tensor<?xcomplex<f64>>, %217: tensor<?xcomplex<f64>>, %218: f64, %219: tensor<?x?xcomplex<f64>>):
      %220 = arith.divf %218, %211 : f64
      %221 = tensor.generate %94 {
      ^bb0(%222: index):
        %223 = arith.index_cast %222 : index to i64
        tensor.yield %223 : i64
      } : tensor<?xi64>
      %224 = tensor.generate %94 {
      ^bb0(%225: index):
        %226 = arith.index_cast %225 : index to i64
        tensor.yield %226 : i64
      } : tensor<?xi64>
      %227 = tensor.empty(%94, %94) : tensor<?x?xi64>
      %228 = linalg.broadcast ins(%224 : tensor<?xi64>) outs(%227 : tensor<?x?xi64>) dimensions = [0]
      %229 = linalg.broadcast ins(%221 : tensor<?xi64>) outs(%227 : tensor<?x?xi64>) dimensions = [1]
      %230 = wf.map %228, %229 : tensor<?x?xi64>, tensor<?x?xi64> -> tensor<?x?xi64> {
      ^bb0(%231: i64, %232: i64):
        %233 = arith.subi %231, %232 : i64
        wf.yield %233 : i64
      }
      %234 = wf.map %230 : tensor<?x?xi64> -> tensor<?x?xi1> {
      ^bb0(%235: i64):
        %236 = arith.cmpi eq, %235, %22 : i64
        wf.yield %236 : i1
      }
      %237 = wf.map %234 : tensor<?x?xi1> -> tensor<?x?xcomplex<f64>> {
      ^bb0(%238: i1):
        %239 = arith.uitofp %238 : i1 to f64
        %240 = complex.create %239, %37 : complex<f64>
        wf.yield %240 : complex<f64>
      }
      %241 = tensor.splat %38[%94, %94] : tensor<?x?xcomplex<f64>>
      %242 = tensor.splat %38[%34] : tensor<?xcomplex<f64>>
      %243, %244, %245, %246, %247, %248, %249, %250, %251, %252, %253 = scf.while (%254 = %0, %255 = %0, %256 = %213, %257 = %37, %258 = %22, %259 = %0, %260 = %242, %261 = %212, %262 = %241, %263 = %237, %264 = %219) : (i1, i1, tensor<?xcomplex<f64>>, f64, i64, i1, tensor<?xcomplex<f64>>, f64, tensor<?x?xcomplex<f64>>, tensor<?x?xcomplex<f64>>, tensor<?x?xcomplex<f64>>) -> (i1, i1, tensor<?xcomplex<f64>>, f64, i64, i1, tensor<?xcomplex<f64>>, f64, tensor<?x?xcomplex<f64>>, tensor<?x?xcomplex<f64>>, tensor<?x?xcomplex<f64>>) {
        scf.condition(%254) %254, %255, %256, %257, %258, %259, %260, %261, %262, %263, %264 : i1, i1, tensor<?xcomplex<f64>>, f64, i64, i1, tensor<?xcomplex<f64>>, f64, tensor<?x?xcomplex<f64>>, tensor<?x?xcomplex<f64>>, tensor<?x?xcomplex<f64>>
      } do {
      ^bb0(%254: i1, %255: i1, %256: tensor<?xcomplex<f64>>, %257: f64, %258: i64, %259: i1, %260: tensor<?xcomplex<f64>>, %261: f64, %262: tensor<?x?xcomplex<f64>>, %263: tensor<?x?xcomplex<f64>>, %264: tensor<?x?xcomplex<f64>>):
        %265 = arith.divf %52, %261 : f64
        %266 = complex.create %265, %37 : complex<f64>
        %267 = arith.index_cast %258 : i64 to index
        %268 = arith.cmpi slt, %267, %3 : index
        %269 = arith.addi %267, %34 : index
        %270 = arith.cmpi slt, %35, %269 : index
        %271 = arith.andi %268, %270 : i1
        %272 = arith.select %271, %269, %267 : index
        %273, %274 = scf.if %259 -> (tensor<?xcomplex<f64>>, tensor<?x?xcomplex<f64>>) {
          %275 = wf.map %256 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
          ^bb0(%276: complex<f64>):
            %277 = complex.mul %266, %276 : complex<f64>
            wf.yield %277 : complex<f64>
          }
          %278 = tensor.insert_slice %275 into %264[%272, 0] [1, %4] [1, 1] : tensor<?xcomplex<f64>> into tensor<?x?xcomplex<f64>>
          %279 = wf.spmv %A, %275 : !complex_matrix128, tensor<?xcomplex<f64>>
          scf.yield %279, %278 : tensor<?xcomplex<f64>>, tensor<?x?xcomplex<f64>>
        } else {
          scf.yield %256, %264 : tensor<?xcomplex<f64>>, tensor<?x?xcomplex<f64>>
        }
        %280 = arith.addi %258, %16 : i64
        %281 = arith.index_cast %280 : i64 to index
        %282 = arith.addi %281, %34 : index
        %283 = arith.cmpi slt, %281, %3 : index
        %284 = arith.minsi %281, %34 : index
        %285 = arith.select %283, %282, %284 : index
        %286 = arith.maxsi %285, %3 : index
        %287 = arith.minsi %286, %34 : index
        %288 = tensor.extract_slice %274[0, 0] [%287, %4] [1, 1] : tensor<?x?xcomplex<f64>> to tensor<?x?xcomplex<f64>>
        %289 = wf.map %288 : tensor<?x?xcomplex<f64>> -> tensor<?x?xcomplex<f64>> {
        ^bb0(%290: complex<f64>):
          %291 = complex.conj %290 : complex<f64>
          wf.yield %291 : complex<f64>
        }
        %292 = tensor.empty(%287, %4) : tensor<?x?xcomplex<f64>>
        %293 = linalg.broadcast ins(%273 : tensor<?xcomplex<f64>>) outs(%292 : tensor<?x?xcomplex<f64>>) dimensions = [0]
        %294 = wf.map %289, %293 : tensor<?x?xcomplex<f64>>, tensor<?x?xcomplex<f64>> -> tensor<?x?xcomplex<f64>> {
        ^bb0(%295: complex<f64>, %296: complex<f64>):
          %297 = complex.mul %295, %296 : complex<f64>
          wf.yield %297 : complex<f64>
        }
        %298 = wf.reduce add %294 axes [1] : tensor<?x?xcomplex<f64>>
        %299 = linalg.broadcast ins(%298 : tensor<?xcomplex<f64>>) outs(%292 : tensor<?x?xcomplex<f64>>) dimensions = [1]
        %300 = wf.map %299, %288 : tensor<?x?xcomplex<f64>>, tensor<?x?xcomplex<f64>> -> tensor<?x?xcomplex<f64>> {
        ^bb0(%301: complex<f64>, %302: complex<f64>):
          %303 = complex.mul %301, %302 : complex<f64>
          wf.yield %303 : complex<f64>
        }
        %304 = wf.reduce add %300 axes [0] : tensor<?x?xcomplex<f64>>
        %305 = wf.map %273, %304 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
        ^bb0(%306: complex<f64>, %307: complex<f64>):
          %308 = complex.sub %306, %307 : complex<f64>
          wf.yield %308 : complex<f64>
        }
        %309 = wf.nrm2 %305 : tensor<?xcomplex<f64>>
        %310 = wf.reduce add %288 axes [0] : tensor<?x?xcomplex<f64>>
        %311 = wf.map %310 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
        ^bb0(%312: complex<f64>):
          %313 = complex.conj %312 : complex<f64>
          wf.yield %313 : complex<f64>
        }
        %314 = wf.map %311, %305 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
        ^bb0(%315: complex<f64>, %316: complex<f64>):
          %317 = complex.mul %315, %316 : complex<f64>
          wf.yield %317 : complex<f64>
        }
        %318 = wf.reduce add %314 : tensor<?xcomplex<f64>>
        %319 = complex.abs %318 : complex<f64>
        %320 = arith.mulf %98, %309 : f64
        %321 = arith.cmpf ogt, %319, %320 : f64
        %322 = arith.andi %259, %321 : i1
        %323 = arith.xori %322, %0 : i1
        %324 = arith.addi %282, %93 : index
        %325 = arith.minsi %281, %94 : index
        %326 = arith.select %283, %324, %325 : index
        %327 = arith.maxsi %326, %3 : index
        %328 = arith.minsi %327, %94 : index
        %329 = arith.cmpi eq, %287, %328 : index
        %330 = arith.minsi %328, %287 : index
        %331 = arith.cmpi eq, %328, %330 : index
        %332 = arith.cmpi eq, %287, %330 : index
        %333 = arith.addi %269, %93 : index
        %334 = arith.cmpi slt, %35, %333 : index
        %335 = arith.andi %268, %334 : i1
        %336 = arith.select %335, %333, %267 : index
        %337 = math.absf %309 : f64
        %338 = math.isinf %309 : f64
        %339 = arith.cmpi slt, %35, %324 : index
        %340 = arith.andi %283, %339 : i1
        %341 = arith.select %340, %324, %281 : index
        %342, %343, %344, %345, %346, %347 = scf.if %322 -> (i64, tensor<?xcomplex<f64>>, f64, i1, tensor<?x?xcomplex<f64>>, tensor<?x?xcomplex<f64>>) {
          %348 = tensor.insert_slice %298 into %260[0] [%287] [1] : tensor<?xcomplex<f64>> into tensor<?xcomplex<f64>>
          scf.yield %258, %348, %257, %255, %263, %262 : i64, tensor<?xcomplex<f64>>, f64, i1, tensor<?x?xcomplex<f64>>, tensor<?x?xcomplex<f64>>
        } else {
          %349 = tensor.extract_slice %260[0] [%287] [1] : tensor<?xcomplex<f64>> to tensor<?xcomplex<f64>>
          %350 = wf.map %349, %298 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
          ^bb0(%351: complex<f64>, %352: complex<f64>):
            %353 = complex.add %351, %352 : complex<f64>
            wf.yield %353 : complex<f64>
          }
          cf.assert %329, "shapes (?, ?) and (?,) are not aligned"
          %354 = tensor.extract_slice %263[0, 0] [%94, %328] [1, 1] : tensor<?x?xcomplex<f64>> to tensor<?x?xcomplex<f64>>
          cf.assert %331, "could not broadcast one into the other with shapes (?, ?) (?, ?)"
          %355 = tensor.extract_slice %354[0, 0] [%94, %330] [1, 1] : tensor<?x?xcomplex<f64>> to tensor<?x?xcomplex<f64>>
          cf.assert %332, "could not broadcast one into the other with shapes (1, ?) (?, ?)"
          %356 = tensor.extract_slice %350[0] [%330] [1] : tensor<?xcomplex<f64>> to tensor<?xcomplex<f64>>
          %357 = tensor.empty(%94, %330) : tensor<?x?xcomplex<f64>>
          %358 = linalg.broadcast ins(%356 : tensor<?xcomplex<f64>>) outs(%357 : tensor<?x?xcomplex<f64>>) dimensions = [0]
          %359 = wf.map %355, %358 : tensor<?x?xcomplex<f64>>, tensor<?x?xcomplex<f64>> -> tensor<?x?xcomplex<f64>> {
          ^bb0(%360: complex<f64>, %361: complex<f64>):
            %362 = complex.mul %360, %361 : complex<f64>
            wf.yield %362 : complex<f64>
          }
          %363 = wf.reduce add %359 axes [1] : tensor<?x?xcomplex<f64>>
          %364 = tensor.extract %363[%336] : tensor<?xcomplex<f64>>
          %365 = complex.abs %364 : complex<f64>
          %366 = math.absf %365 : f64
          %367 = arith.maximumf %366, %337 : f64
          %368 = arith.minimumf %366, %337 : f64
          %369 = arith.cmpf oeq, %367, %37 : f64
          %370 = arith.divf %368, %367 : f64
          %371 = arith.mulf %370, %370 : f64
          %372 = arith.addf %52, %371 : f64
          %373 = math.sqrt %372 : f64
          %374 = arith.mulf %367, %373 : f64
          %375 = arith.select %369, %37, %374 : f64
          %376 = math.isinf %365 : f64
          %377 = arith.ori %376, %338 : i1
          %378 = arith.select %377, %86, %375 : f64
          %379 = complex.create %378, %37 : complex<f64>
          %380 = complex.div %364, %379 : complex<f64>
          %381 = arith.divf %309, %378 : f64
          %382 = tensor.generate %100 {
          ^bb0(%383: index):
            %384 = arith.index_cast %383 : index to i64
            tensor.yield %384 : i64
          } : tensor<?xi64>
          %385 = wf.map %382 : tensor<?xi64> -> tensor<?xi64> {
          ^bb0(%386: i64):
            %387 = arith.muli %386, %16 : i64
            wf.yield %387 : i64
          }
          %388 = wf.map %385 : tensor<?xi64> -> tensor<?xi64> {
          ^bb0(%389: i64):
            %390 = arith.addi %389, %22 : i64
            wf.yield %390 : i64
          }
          %391 = wf.map %388 : tensor<?xi64> -> tensor<?xi1> {
          ^bb0(%392: i64):
            %393 = arith.cmpi eq, %392, %258 : i64
            wf.yield %393 : i1
          }
          cf.assert %101, "operands could not be broadcast together with shapes (?,) () (?,)"
          %394 = wf.map %391, %363 : tensor<?xi1>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
          ^bb0(%395: i1, %396: complex<f64>):
            %397 = arith.select %395, %379, %396 : complex<f64>
            wf.yield %397 : complex<f64>
          }
          %398 = tensor.insert_slice %394 into %262[0, %336] [%94, 1] [1, 1] : tensor<?xcomplex<f64>> into tensor<?x?xcomplex<f64>>
          %399 = complex.conj %380 : complex<f64>
          %400 = tensor.extract_slice %263[%336, 0] [1, %94] [1, 1] : tensor<?x?xcomplex<f64>> to tensor<?xcomplex<f64>>
          %401 = wf.map %400 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
          ^bb0(%402: complex<f64>):
            %403 = complex.mul %399, %402 : complex<f64>
            wf.yield %403 : complex<f64>
          }
          %404 = tensor.extract_slice %263[%341, 0] [1, %94] [1, 1] : tensor<?x?xcomplex<f64>> to tensor<?xcomplex<f64>>
          %405 = complex.create %381, %37 : complex<f64>
          %406 = wf.map %404 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
          ^bb0(%407: complex<f64>):
            %408 = complex.mul %405, %407 : complex<f64>
            wf.yield %408 : complex<f64>
          }
          %409 = wf.map %401, %406 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
          ^bb0(%410: complex<f64>, %411: complex<f64>):
            %412 = complex.add %410, %411 : complex<f64>
            wf.yield %412 : complex<f64>
          }
          %413 = wf.map %404 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
          ^bb0(%414: complex<f64>):
            %415 = complex.mul %380, %414 : complex<f64>
            wf.yield %415 : complex<f64>
          }
          %416 = wf.map %400 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
          ^bb0(%417: complex<f64>):
            %418 = complex.mul %405, %417 : complex<f64>
            wf.yield %418 : complex<f64>
          }
          %419 = wf.map %413, %416 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
          ^bb0(%420: complex<f64>, %421: complex<f64>):
            %422 = complex.sub %420, %421 : complex<f64>
            wf.yield %422 : complex<f64>
          }
          %423 = tensor.insert_slice %409 into %263[%336, 0] [1, %94] [1, 1] : tensor<?xcomplex<f64>> into tensor<?x?xcomplex<f64>>
          %424 = tensor.insert_slice %419 into %423[%341, 0] [1, %94] [1, 1] : tensor<?xcomplex<f64>> into tensor<?x?xcomplex<f64>>
          %425 = wf.map %394 : tensor<?xcomplex<f64>> -> tensor<?xf64> {
          ^bb0(%426: complex<f64>):
            %427 = complex.abs %426 : complex<f64>
            wf.yield %427 : f64
          }
          cf.assert %102, "maximum of an empty array, which has no identity"
          %428 = wf.reduce max %425 : tensor<?xf64>
          %429 = arith.mulf %103, %428 : f64
          %430 = arith.cmpf ogt, %378, %429 : f64
          %431 = arith.maxnumf %257, %428 : f64
          %432 = arith.extui %430 : i1 to i64
          %433 = arith.addi %258, %432 : i64
          %434 = arith.index_cast %433 : i64 to index
          %435 = arith.cmpi slt, %434, %3 : index
          %436 = arith.addi %434, %34 : index
          %437 = arith.addi %436, %93 : index
          %438 = arith.cmpi slt, %35, %437 : index
          %439 = arith.andi %435, %438 : i1
          %440 = arith.select %439, %437, %434 : index
          %441 = tensor.extract %424[%440, %3] : tensor<?x?xcomplex<f64>>
          %442 = complex.abs %441 : complex<f64>
          %443 = arith.cmpf ogt, %442, %220 : f64
          %444 = arith.andi %430, %443 : i1
          %445 = arith.cmpi slt, %433, %210 : i64
          %446 = arith.andi %444, %445 : i1
          scf.yield %433, %242, %431, %446, %424, %398 : i64, tensor<?xcomplex<f64>>, f64, i1, tensor<?x?xcomplex<f64>>, tensor<?x?xcomplex<f64>>
        }
        scf.yield %345, %345, %305, %344, %342, %323, %343, %309, %347, %346, %274 : i1, i1, tensor<?xcomplex<f64>>, f64, i64, i1, tensor<?xcomplex<f64>>, f64, tensor<?x?xcomplex<f64>>, tensor<?x?xcomplex<f64>>, tensor<?x?xcomplex<f64>>
      }
      %447 = tensor.splat %38[%94] : tensor<?xcomplex<f64>>
      %448 = arith.subi %247, %16 : i64
      %449 = arith.index_cast %448 : i64 to index
      %450 = arith.subi %35, %449 : index
      %451 = arith.index_cast %450 : index to i64
      %452 = arith.subi %22, %451 : i64
      %453 = arith.subi %22, %452 : i64
      %454 = arith.subi %22, %453 : i64
      %455 = arith.cmpi sgt, %454, %22 : i64
      %456 = complex.create %212, %37 : complex<f64>
      %457 = arith.index_cast %247 : i64 to index
      %458 = arith.addi %457, %34 : index
      %459 = arith.addi %458, %93 : index
      %460 = arith.cmpi slt, %457, %3 : index
      %461 = arith.minsi %457, %94 : index
      %462 = arith.select %460, %459, %461 : index
      %463 = arith.maxsi %462, %3 : index
      %464 = arith.minsi %463, %94 : index
      %465, %466, %467, %468 = scf.while (%469 = %455, %470 = %22, %471 = %37, %472 = %447) : (i1, i64, f64, tensor<?xcomplex<f64>>) -> (i1, i64, f64, tensor<?xcomplex<f64>>) {
        scf.condition(%469) %469, %470, %471, %472 : i1, i64, f64, tensor<?xcomplex<f64>>
      } do {
      ^bb0(%469: i1, %470: i64, %471: f64, %472: tensor<?xcomplex<f64>>):
        %473 = arith.index_cast %470 : i64 to index
        %474 = arith.muli %473, %35 : index
        %475 = arith.addi %449, %474 : index
        %476 = arith.cmpi slt, %475, %3 : index
        %477 = arith.addi %475, %34 : index
        %478 = arith.addi %477, %93 : index
        %479 = arith.cmpi slt, %35, %478 : index
        %480 = arith.andi %476, %479 : i1
        %481 = arith.select %480, %478, %475 : index
        %482 = tensor.extract %252[%481, %3] : tensor<?x?xcomplex<f64>>
        %483 = complex.mul %456, %482 : complex<f64>
        %484 = tensor.extract_slice %251[%481, 0] [1, %464] [1, 1] : tensor<?x?xcomplex<f64>> to tensor<?xcomplex<f64>>
        %485 = tensor.extract_slice %472[0] [%464] [1] : tensor<?xcomplex<f64>> to tensor<?xcomplex<f64>>
        %486 = wf.map %484, %485 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
        ^bb0(%487: complex<f64>, %488: complex<f64>):
          %489 = complex.mul %487, %488 : complex<f64>
          wf.yield %489 : complex<f64>
        }
        %490 = wf.reduce add %486 : tensor<?xcomplex<f64>>
        %491 = complex.sub %483, %490 : complex<f64>
        %492 = tensor.extract %251[%481, %481] : tensor<?x?xcomplex<f64>>
        %493 = complex.div %491, %492 : complex<f64>
        %494 = tensor.splat %493 : tensor<1xcomplex<f64>>
        %495 = tensor.insert_slice %494 into %472[%481] [1] [1] : tensor<1xcomplex<f64>> into tensor<?xcomplex<f64>>
        %496 = complex.abs %493 : complex<f64>
        %497 = math.absf %471 : f64
        %498 = math.absf %496 : f64
        %499 = arith.maximumf %497, %498 : f64
        %500 = arith.minimumf %497, %498 : f64
        %501 = arith.cmpf oeq, %499, %37 : f64
        %502 = arith.divf %500, %499 : f64
        %503 = arith.mulf %502, %502 : f64
        %504 = arith.addf %52, %503 : f64
        %505 = math.sqrt %504 : f64
        %506 = arith.mulf %499, %505 : f64
        %507 = arith.select %501, %37, %506 : f64
        %508 = math.isinf %471 : f64
        %509 = math.isinf %496 : f64
        %510 = arith.ori %508, %509 : i1
        %511 = arith.select %510, %86, %507 : f64
        %512 = arith.addi %470, %16 : i64
        %513 = arith.cmpi slt, %512, %454 : i64
        scf.yield %513, %512, %511, %495 : i1, i64, f64, tensor<?xcomplex<f64>>
      }
      %514 = tensor.extract_slice %468[0] [%464] [1] : tensor<?xcomplex<f64>> to tensor<?xcomplex<f64>>
      %515 = arith.minsi %457, %34 : index
      %516 = arith.select %460, %458, %515 : index
      %517 = arith.maxsi %516, %3 : index
      %518 = arith.minsi %517, %34 : index
      %519 = arith.cmpi eq, %464, %518 : index
      cf.assert %519, "shapes (?,) and (?, ?) are not aligned"
      %520 = tensor.extract_slice %253[0, 0] [%518, %4] [1, 1] : tensor<?x?xcomplex<f64>> to tensor<?x?xcomplex<f64>>
      %521 = arith.minsi %464, %518 : index
      %522 = arith.cmpi eq, %464, %521 : index
      cf.assert %522, "could not broadcast one into the other with shapes (?, 1) (?, ?)"
      %523 = tensor.extract_slice %514[0] [%521] [1] : tensor<?xcomplex<f64>> to tensor<?xcomplex<f64>>
      %524 = tensor.empty(%521, %4) : tensor<?x?xcomplex<f64>>
      %525 = linalg.broadcast ins(%523 : tensor<?xcomplex<f64>>) outs(%524 : tensor<?x?xcomplex<f64>>) dimensions = [1]
      %526 = arith.cmpi eq, %518, %521 : index
      cf.assert %526, "could not broadcast one into the other with shapes (?, ?) (?, ?)"
      %527 = tensor.extract_slice %520[0, 0] [%521, %4] [1, 1] : tensor<?x?xcomplex<f64>> to tensor<?x?xcomplex<f64>>
      %528 = wf.map %525, %527 : tensor<?x?xcomplex<f64>>, tensor<?x?xcomplex<f64>> -> tensor<?x?xcomplex<f64>> {
      ^bb0(%529: complex<f64>, %530: complex<f64>):
        %531 = complex.mul %529, %530 : complex<f64>
        wf.yield %531 : complex<f64>
      }
      %532 = wf.reduce add %528 axes [0] : tensor<?x?xcomplex<f64>>
      %533 = wf.spmv %A, %532 : !complex_matrix128, tensor<?xcomplex<f64>>
      %534 = wf.map %216, %533 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%535: complex<f64>, %536: complex<f64>):
        %537 = complex.sub %535, %536 : complex<f64>
        wf.yield %537 : complex<f64>
      }
      %538 = arith.maximumf %214, %246 : f64
      %539 = arith.mulf %538, %467 : f64
      %540 = arith.mulf %104, %212 : f64
      %541 = arith.addf %539, %540 : f64
      %542 = arith.mulf %105, %541 : f64
      %543 = wf.nrm2 %534 : tensor<?xcomplex<f64>>
      %544 = arith.mulf %106, %212 : f64
      %545 = arith.minimumf %542, %544 : f64
      %546 = arith.subf %212, %545 : f64
      %547 = arith.cmpf olt, %543, %546 : f64
      %548 = wf.map %217, %532 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%549: complex<f64>, %550: complex<f64>):
        %551 = complex.add %549, %550 : complex<f64>
        wf.yield %551 : complex<f64>
      }
      %552 = wf.map %548, %217 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%553: complex<f64>, %554: complex<f64>):
        %555 = arith.select %547, %553, %554 : complex<f64>
        wf.yield %555 : complex<f64>
      }
      %556 = wf.map %534, %216 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%557: complex<f64>, %558: complex<f64>):
        %559 = arith.select %547, %557, %558 : complex<f64>
        wf.yield %559 : complex<f64>
      }
      %560 = wf.map %534, %213 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%561: complex<f64>, %562: complex<f64>):
        %563 = arith.select %547, %561, %562 : complex<f64>
        wf.yield %563 : complex<f64>
      }
      %564 = wf.map %556 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%565: complex<f64>):
        %566 = complex.conj %565 : complex<f64>
        wf.yield %566 : complex<f64>
      }
      %567 = wf.map %564, %556 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%568: complex<f64>, %569: complex<f64>):
        %570 = complex.mul %568, %569 : complex<f64>
        wf.yield %570 : complex<f64>
      }
      %571 = wf.reduce add %567 : tensor<?xcomplex<f64>>
      %572 = complex.re %571 : complex<f64>
      %573 = math.sqrt %572 : f64
      %574 = arith.mulf %191, %573 : f64
      %575 = wf.nrm2 %560 : tensor<?xcomplex<f64>>
      %576 = arith.cmpi slt, %247, %210 : i64
      %577 = arith.divf %218, %104 : f64
      %578 = arith.select %576, %577, %218 : f64
      %579 = arith.subi %215, %247 : i64
      %580 = arith.floordivsi %247, %88 : i64
      %581 = arith.select %547, %20, %580 : i64
      %582 = arith.minsi %581, %579 : i64
      %583 = arith.cmpi sgt, %582, %22 : i64
      %584 = arith.cmpf ogt, %574, %187 : f64
      %585 = arith.andi %583, %584 : i1
      scf.yield %585, %582, %574, %575, %560, %538, %579, %556, %552, %578, %253 : i1, i64, f64, f64, tensor<?xcomplex<f64>>, f64, i64, tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>>, f64, tensor<?x?xcomplex<f64>>
    }
    %586 = arith.divf %52, %151 : f64
    %587 = complex.create %586, %37 : complex<f64>
    %588 = wf.map %206 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%589: complex<f64>):
      %590 = complex.mul %589, %587 : complex<f64>
      wf.yield %590 : complex<f64>
    }
    %591 = wf.map %588 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%592: complex<f64>):
      %593 = complex.mul %592, %108 : complex<f64>
      wf.yield %593 : complex<f64>
    }
    %594 = wf.map %122, %591 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%595: complex<f64>, %596: complex<f64>):
      %597 = complex.add %595, %596 : complex<f64>
      wf.yield %597 : complex<f64>
    }
    %598 = wf.map %594 : tensor<?xcomplex<f64>> -> tensor<?xi1> {
    ^bb0(%599: complex<f64>):
      %600 = complex.re %599 : complex<f64>
      %601 = math.isfinite %600 : f64
      %602 = complex.im %599 : complex<f64>
      %603 = math.isfinite %602 : f64
      %604 = arith.andi %601, %603 : i1
      wf.yield %604 : i1
    }
    %605 = wf.map %598, %594, %122 : tensor<?xi1>, tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%606: i1, %607: complex<f64>, %608: complex<f64>):
      %609 = arith.select %606, %607, %608 : complex<f64>
      wf.yield %609 : complex<f64>
    }
    %610 = wf.map %122, %605 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%611: complex<f64>, %612: complex<f64>):
      wf.yield %612 : complex<f64>
    }
    %613 = arith.divf %144, %104 : f64
    %614 = arith.cmpf olt, %200, %613 : f64
    %615 = arith.andi %92, %614 : i1
    %616 = arith.mulf %89, %200 : f64
    %617 = arith.select %615, %616, %37 : f64
    %618 = arith.subi %189, %204 : i64
    %619 = arith.addi %123, %16 : i64
    %620 = arith.addi %124, %618 : i64
    scf.yield %183, %610, %619, %620, %617, %165, %169, %170, %171, %176, %208 : i1, tensor<?xcomplex<f64>>, i64, i64, f64, tensor<?xcomplex<f64>>, f64, f64, f64, i64, tensor<?x?xcomplex<f64>>
  }
  return %115, %113, %116 : tensor<?xcomplex<f64>>, i64, f64
}

func.func @lsqr_c128(%A: !complex_matrix128, %b: tensor<?xcomplex<f64>>, %x0: tensor<?xcomplex<f64>>, %tol: f64, %max_iterations: i64) -> (tensor<?xcomplex<f64>> {wf.may_alias = [2]}, i64, i64, f64) {
  %0 = arith.constant true
  %1 = wf.dim %A, 0 : !complex_matrix128
  %2 = wf.dim %A, 1 : !complex_matrix128
  %3 = arith.constant 0 : index
  %4 = tensor.dim %b, %3 : tensor<?xcomplex<f64>>
  %5 = tensor.dim %x0, %3 : tensor<?xcomplex<f64>>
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
  %15 = wf.nrm2 %b : tensor<?xcomplex<f64>>
  %16 = arith.mulf %tol, %15 : f64
  %17 = arith.constant 2.220446049250313e-16 : f64
  %18 = arith.maximumf %tol, %17 : f64
  %19 = arith.mulf %18, %15 : f64
  %20 = arith.constant 0.0 : f64
  %21 = wf.map %b : tensor<?xcomplex<f64>> -> tensor<?xi1> {
  ^bb0(%22: complex<f64>):
    %23 = complex.re %22 : complex<f64>
    %24 = arith.cmpf une, %23, %20 : f64
    %25 = complex.im %22 : complex<f64>
    %26 = arith.cmpf une, %25, %20 : f64
    %27 = arith.ori %24, %26 : i1
    wf.yield %27 : i1
  }
  %28 = wf.reduce or %21 : tensor<?xi1>
  %29 = arith.constant 0 : i64
  %30 = complex.constant [0.0 : f64, 0.0 : f64] : complex<f64>
  %31 = wf.map %x0 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
  ^bb0(%32: complex<f64>):
    %33 = arith.select %28, %32, %30 : complex<f64>
    wf.yield %33 : complex<f64>
  }
  %34 = arith.cmpi eq, %2, %5 : index
  cf.assert %34, "shapes (?, ?) and (?,) are not aligned"
  %35 = arith.cmpi eq, %1, %4 : index
  cf.assert %35, "operands could not be broadcast together with shapes (?,) (?,)"
  %36 = arith.constant 2.2250738585072014e-308 : f64
  %37 = arith.constant 1 : i64
  %38 = arith.constant 1.0 : f64
  %39 = arith.constant 2 : i64
  %40 = arith.constant 2.0 : f64
  %41 = arith.constant 4 : i64
  %42 = arith.divf %18, %40 : f64
  %43 = arith.divf %19, %40 : f64
  %44 = arith.constant 0x7FF0000000000000 : f64
  %45 = arith.constant false
  %46 = arith.constant 8.881784197001252e-16 : f64
  %47 = wf.nrm2 %31 : tensor<?xcomplex<f64>>
  %48, %49, %50, %51, %52, %53, %54, %55, %56, %57, %58, %59, %60 = scf.while (%61 = %0, %62 = %31, %63 = %29, %64 = %20, %65 = %20, %66 = %45, %67 = %31, %68 = %20, %69 = %20, %70 = %20, %71 = %20, %72 = %29, %73 = %47) : (i1, tensor<?xcomplex<f64>>, i64, f64, f64, i1, tensor<?xcomplex<f64>>, f64, f64, f64, f64, i64, f64) -> (i1, tensor<?xcomplex<f64>>, i64, f64, f64, i1, tensor<?xcomplex<f64>>, f64, f64, f64, f64, i64, f64) {
    scf.condition(%61) %61, %62, %63, %64, %65, %66, %67, %68, %69, %70, %71, %72, %73 : i1, tensor<?xcomplex<f64>>, i64, f64, f64, i1, tensor<?xcomplex<f64>>, f64, f64, f64, f64, i64, f64
  } do {
  ^bb0(%61: i1, %62: tensor<?xcomplex<f64>>, %63: i64, %64: f64, %65: f64, %66: i1, %67: tensor<?xcomplex<f64>>, %68: f64, %69: f64, %70: f64, %71: f64, %72: i64, %73: f64):
    %74 = wf.spmv %A, %62 : !complex_matrix128, tensor<?xcomplex<f64>>
    %75 = wf.map %b, %74 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%76: complex<f64>, %77: complex<f64>):
      %78 = complex.sub %76, %77 : complex<f64>
      wf.yield %78 : complex<f64>
    }
    %79 = wf.nrm2 %75 : tensor<?xcomplex<f64>>
    %80 = arith.maximumf %79, %36 : f64
    %81 = arith.divf %38, %80 : f64
    %82 = complex.create %81, %20 : complex<f64>
    %83 = wf.map %75 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%84: complex<f64>):
      %85 = complex.mul %84, %82 : complex<f64>
      wf.yield %85 : complex<f64>
    }
    %86 = wf.map %83 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%87: complex<f64>):
      %88 = complex.conj %87 : complex<f64>
      wf.yield %88 : complex<f64>
    }
    %89 = wf.transpose %A : !complex_matrix128
    %90 = wf.spmv %89, %86 : !complex_matrix128, tensor<?xcomplex<f64>>
    %91 = wf.map %90 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%92: complex<f64>):
      %93 = complex.conj %92 : complex<f64>
      wf.yield %93 : complex<f64>
    }
    %94 = wf.nrm2 %91 : tensor<?xcomplex<f64>>
    %95 = arith.maximumf %94, %36 : f64
    %96 = arith.divf %38, %95 : f64
    %97 = complex.create %96, %20 : complex<f64>
    %98 = wf.map %91 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%99: complex<f64>):
      %100 = complex.mul %99, %97 : complex<f64>
      wf.yield %100 : complex<f64>
    }
    %101 = arith.cmpi eq, %63, %29 : i64
    %102 = arith.mulf %18, %64 : f64
    %103 = arith.mulf %102, %73 : f64
    %104 = arith.addf %19, %103 : f64
    %105 = arith.maximumf %104, %36 : f64
    %106 = arith.divf %79, %105 : f64
    %107 = arith.maximumf %102, %36 : f64
    %108 = arith.divf %94, %107 : f64
    %109 = arith.minimumf %106, %108 : f64
    %110 = arith.mulf %102, %68 : f64
    %111 = arith.addf %19, %110 : f64
    %112 = arith.maximumf %111, %36 : f64
    %113 = arith.divf %69, %112 : f64
    %114 = arith.divf %70, %107 : f64
    %115 = arith.minimumf %113, %114 : f64
    %116 = arith.subf %79, %69 : f64
    %117 = math.absf %116 : f64
    %118 = arith.mulf %46, %69 : f64
    %119 = arith.cmpf ole, %117, %118 : f64
    %120 = arith.cmpf olt, %109, %115 : f64
    %121 = arith.cmpf olt, %79, %69 : f64
    %122 = arith.select %119, %120, %121 : i1
    %123 = arith.ori %101, %122 : i1
    %124 = arith.divf %115, %40 : f64
    %125 = arith.cmpf olt, %109, %124 : f64
    %126 = arith.andi %122, %125 : i1
    %127 = arith.ori %101, %126 : i1
    %128 = wf.map %62, %67 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%129: complex<f64>, %130: complex<f64>):
      %131 = arith.select %123, %129, %130 : complex<f64>
      wf.yield %131 : complex<f64>
    }
    %132 = arith.select %123, %73, %68 : f64
    %133 = arith.select %123, %79, %69 : f64
    %134 = arith.select %123, %94, %70 : f64
    %135 = arith.select %123, %79, %71 : f64
    %136 = arith.addi %72, %37 : i64
    %137 = arith.select %127, %29, %136 : i64
    %138 = math.isfinite %94 : f64
    %139 = arith.cmpf ogt, %94, %20 : f64
    %140 = arith.andi %138, %139 : i1
    %141 = arith.cmpi slt, %137, %41 : i64
    %142 = arith.andi %140, %141 : i1
    %143 = arith.cmpf olt, %65, %14 : f64
    %144 = arith.cmpi slt, %63, %max_iterations : i64
    %145 = arith.andi %143, %144 : i1
    %146 = arith.andi %142, %145 : i1
    %147 = arith.mulf %102, %132 : f64
    %148 = arith.addf %19, %147 : f64
    %149 = arith.maximumf %148, %36 : f64
    %150 = arith.divf %133, %149 : f64
    %151 = arith.divf %134, %107 : f64
    %152 = arith.minimumf %150, %151 : f64
    %153 = arith.cmpf ogt, %152, %38 : f64
    %154 = arith.andi %146, %153 : i1
    %155 = arith.select %101, %18, %42 : f64
    %156 = arith.select %101, %19, %43 : f64
    %157 = arith.select %154, %max_iterations, %29 : i64
    %158 = tensor.splat %30[%5] : tensor<?xcomplex<f64>>
    %159 = arith.cmpi slt, %63, %157 : i64
    %160 = arith.andi %143, %159 : i1
    %161, %162, %163, %164, %165, %166, %167, %168, %169, %170, %171, %172, %173, %174 = scf.while (%175 = %160, %176 = %98, %177 = %98, %178 = %83, %179 = %20, %180 = %79, %181 = %20, %182 = %63, %183 = %64, %184 = %65, %185 = %66, %186 = %94, %187 = %158, %188 = %94) : (i1, tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>>, f64, f64, f64, i64, f64, f64, i1, f64, tensor<?xcomplex<f64>>, f64) -> (i1, tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>>, f64, f64, f64, i64, f64, f64, i1, f64, tensor<?xcomplex<f64>>, f64) {
      scf.condition(%175) %175, %176, %177, %178, %179, %180, %181, %182, %183, %184, %185, %186, %187, %188 : i1, tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>>, f64, f64, f64, i64, f64, f64, i1, f64, tensor<?xcomplex<f64>>, f64
    } do {
    ^bb0(%175: i1, %176: tensor<?xcomplex<f64>>, %177: tensor<?xcomplex<f64>>, %178: tensor<?xcomplex<f64>>, %179: f64, %180: f64, %181: f64, %182: i64, %183: f64, %184: f64, %185: i1, %186: f64, %187: tensor<?xcomplex<f64>>, %188: f64):
      %189 = arith.negf %188 : f64
      %190 = wf.spmv %A, %177 : !complex_matrix128, tensor<?xcomplex<f64>>
      %191 = complex.create %189, %20 : complex<f64>
      %192 = wf.map %178 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%193: complex<f64>):
        %194 = complex.mul %191, %193 : complex<f64>
        wf.yield %194 : complex<f64>
      }
      %195 = wf.map %192, %190 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%196: complex<f64>, %197: complex<f64>):
        %198 = complex.add %196, %197 : complex<f64>
        wf.yield %198 : complex<f64>
      }
      %199 = wf.nrm2 %195 : tensor<?xcomplex<f64>>
      %200 = arith.divf %38, %199 : f64
      %201 = math.isfinite %200 : f64
      %202 = arith.select %201, %200, %20 : f64
      %203 = complex.create %202, %20 : complex<f64>
      %204 = wf.map %195 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%205: complex<f64>):
        %206 = complex.mul %203, %205 : complex<f64>
        wf.yield %206 : complex<f64>
      }
      %207 = math.absf %188 : f64
      %208 = math.absf %199 : f64
      %209 = arith.maximumf %207, %208 : f64
      %210 = arith.minimumf %207, %208 : f64
      %211 = arith.cmpf oeq, %209, %20 : f64
      %212 = arith.divf %210, %209 : f64
      %213 = arith.mulf %212, %212 : f64
      %214 = arith.addf %38, %213 : f64
      %215 = math.sqrt %214 : f64
      %216 = arith.mulf %209, %215 : f64
      %217 = arith.select %211, %20, %216 : f64
      %218 = math.isinf %188 : f64
      %219 = math.isinf %199 : f64
      %220 = arith.ori %218, %219 : i1
      %221 = arith.select %220, %44, %217 : f64
      %222 = math.absf %179 : f64
      %223 = math.absf %221 : f64
      %224 = arith.maximumf %222, %223 : f64
      %225 = arith.minimumf %222, %223 : f64
      %226 = arith.cmpf oeq, %224, %20 : f64
      %227 = arith.divf %225, %224 : f64
      %228 = arith.mulf %227, %227 : f64
      %229 = arith.addf %38, %228 : f64
      %230 = math.sqrt %229 : f64
      %231 = arith.mulf %224, %230 : f64
      %232 = arith.select %226, %20, %231 : f64
      %233 = math.isinf %179 : f64
      %234 = math.isinf %221 : f64
      %235 = arith.ori %233, %234 : i1
      %236 = arith.select %235, %44, %232 : f64
      %237 = arith.negf %199 : f64
      %238 = wf.map %204 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%239: complex<f64>):
        %240 = complex.conj %239 : complex<f64>
        wf.yield %240 : complex<f64>
      }
      %241 = wf.spmv %89, %238 : !complex_matrix128, tensor<?xcomplex<f64>>
      %242 = wf.map %241 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%243: complex<f64>):
        %244 = complex.conj %243 : complex<f64>
        wf.yield %244 : complex<f64>
      }
      %245 = complex.create %237, %20 : complex<f64>
      %246 = wf.map %177 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%247: complex<f64>):
        %248 = complex.mul %245, %247 : complex<f64>
        wf.yield %248 : complex<f64>
      }
      %249 = wf.map %246, %242 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%250: complex<f64>, %251: complex<f64>):
        %252 = complex.add %250, %251 : complex<f64>
        wf.yield %252 : complex<f64>
      }
      %253 = wf.nrm2 %249 : tensor<?xcomplex<f64>>
      %254 = arith.divf %38, %253 : f64
      %255 = math.isfinite %254 : f64
      %256 = arith.select %255, %254, %20 : f64
      %257 = complex.create %256, %20 : complex<f64>
      %258 = wf.map %249 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%259: complex<f64>):
        %260 = complex.mul %257, %259 : complex<f64>
        wf.yield %260 : complex<f64>
      }
      %261 = math.absf %186 : f64
      %262 = arith.maximumf %261, %208 : f64
      %263 = arith.minimumf %261, %208 : f64
      %264 = arith.cmpf oeq, %262, %20 : f64
      %265 = arith.divf %263, %262 : f64
      %266 = arith.mulf %265, %265 : f64
      %267 = arith.addf %38, %266 : f64
      %268 = math.sqrt %267 : f64
      %269 = arith.mulf %262, %268 : f64
      %270 = arith.select %264, %20, %269 : f64
      %271 = math.isinf %186 : f64
      %272 = arith.ori %271, %219 : i1
      %273 = arith.select %272, %44, %270 : f64
      %274 = arith.divf %186, %273 : f64
      %275 = arith.divf %199, %273 : f64
      %276 = arith.divf %38, %273 : f64
      %277 = complex.create %276, %20 : complex<f64>
      %278 = wf.map %176 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%279: complex<f64>):
        %280 = complex.mul %277, %279 : complex<f64>
        wf.yield %280 : complex<f64>
      }
      %281 = arith.mulf %274, %180 : f64
      %282 = complex.create %281, %20 : complex<f64>
      %283 = wf.map %278 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%284: complex<f64>):
        %285 = complex.mul %282, %284 : complex<f64>
        wf.yield %285 : complex<f64>
      }
      %286 = wf.map %283, %187 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%287: complex<f64>, %288: complex<f64>):
        %289 = complex.add %287, %288 : complex<f64>
        wf.yield %289 : complex<f64>
      }
      %290 = arith.negf %275 : f64
      %291 = arith.mulf %290, %253 : f64
      %292 = complex.create %291, %20 : complex<f64>
      %293 = wf.map %278 : tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%294: complex<f64>):
        %295 = complex.mul %292, %294 : complex<f64>
        wf.yield %295 : complex<f64>
      }
      %296 = wf.map %293, %258 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%297: complex<f64>, %298: complex<f64>):
        %299 = complex.add %297, %298 : complex<f64>
        wf.yield %299 : complex<f64>
      }
      %300 = arith.negf %274 : f64
      %301 = arith.mulf %300, %253 : f64
      %302 = arith.mulf %275, %180 : f64
      %303 = wf.nrm2 %278 : tensor<?xcomplex<f64>>
      %304 = math.absf %181 : f64
      %305 = math.absf %303 : f64
      %306 = arith.maximumf %304, %305 : f64
      %307 = arith.minimumf %304, %305 : f64
      %308 = arith.cmpf oeq, %306, %20 : f64
      %309 = arith.divf %307, %306 : f64
      %310 = arith.mulf %309, %309 : f64
      %311 = arith.addf %38, %310 : f64
      %312 = math.sqrt %311 : f64
      %313 = arith.mulf %306, %312 : f64
      %314 = arith.select %308, %20, %313 : f64
      %315 = math.isinf %181 : f64
      %316 = math.isinf %303 : f64
      %317 = arith.ori %315, %316 : i1
      %318 = arith.select %317, %44, %314 : f64
      %319 = arith.maximumf %183, %236 : f64
      %320 = wf.map %62, %286 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
      ^bb0(%321: complex<f64>, %322: complex<f64>):
        %323 = complex.add %321, %322 : complex<f64>
        wf.yield %323 : complex<f64>
      }
      %324 = wf.nrm2 %320 : tensor<?xcomplex<f64>>
      %325 = math.absf %301 : f64
      %326 = arith.mulf %155, %319 : f64
      %327 = arith.mulf %326, %324 : f64
      %328 = arith.addf %156, %327 : f64
      %329 = arith.maximumf %328, %36 : f64
      %330 = arith.divf %302, %329 : f64
      %331 = arith.maximumf %326, %36 : f64
      %332 = arith.divf %325, %331 : f64
      %333 = arith.minimumf %330, %332 : f64
      %334 = arith.cmpf ole, %333, %38 : f64
      %335 = arith.addi %182, %37 : i64
      %336 = arith.mulf %236, %318 : f64
      %337 = arith.maximumf %184, %336 : f64
      %338 = arith.ori %185, %334 : i1
      %339 = arith.xori %334, %0 : i1
      %340 = arith.cmpf olt, %337, %14 : f64
      %341 = arith.cmpi slt, %335, %157 : i64
      %342 = arith.andi %340, %341 : i1
      %343 = arith.andi %339, %342 : i1
      scf.yield %343, %296, %258, %204, %236, %302, %318, %335, %319, %337, %338, %301, %286, %253 : i1, tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>>, f64, f64, f64, i64, f64, f64, i1, f64, tensor<?xcomplex<f64>>, f64
    }
    %344 = wf.map %62, %173 : tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%345: complex<f64>, %346: complex<f64>):
      %347 = complex.add %345, %346 : complex<f64>
      wf.yield %347 : complex<f64>
    }
    %348 = wf.map %344 : tensor<?xcomplex<f64>> -> tensor<?xi1> {
    ^bb0(%349: complex<f64>):
      %350 = complex.re %349 : complex<f64>
      %351 = math.isfinite %350 : f64
      %352 = complex.im %349 : complex<f64>
      %353 = math.isfinite %352 : f64
      %354 = arith.andi %351, %353 : i1
      wf.yield %354 : i1
    }
    %355 = wf.map %348, %344, %62 : tensor<?xi1>, tensor<?xcomplex<f64>>, tensor<?xcomplex<f64>> -> tensor<?xcomplex<f64>> {
    ^bb0(%356: i1, %357: complex<f64>, %358: complex<f64>):
      %359 = arith.select %356, %357, %358 : complex<f64>
      wf.yield %359 : complex<f64>
    }
    %360 = wf.nrm2 %355 : tensor<?xcomplex<f64>>
    scf.yield %154, %355, %168, %169, %170, %171, %128, %132, %133, %134, %135, %137, %360 : i1, tensor<?xcomplex<f64>>, i64, f64, f64, i1, tensor<?xcomplex<f64>>, f64, f64, f64, f64, i64, f64
  }
  %361 = arith.mulf %tol, %51 : f64
  %362 = arith.mulf %361, %55 : f64
  %363 = arith.addf %16, %362 : f64
  %364 = arith.maximumf %363, %36 : f64
  %365 = arith.divf %56, %364 : f64
  %366 = arith.maximumf %361, %36 : f64
  %367 = arith.divf %57, %366 : f64
  %368 = arith.mulf %18, %51 : f64
  %369 = arith.mulf %368, %55 : f64
  %370 = arith.addf %19, %369 : f64
  %371 = arith.maximumf %370, %36 : f64
  %372 = arith.divf %56, %371 : f64
  %373 = arith.maximumf %368, %36 : f64
  %374 = arith.divf %57, %373 : f64
  %375 = arith.mulf %46, %51 : f64
  %376 = arith.mulf %51, %55 : f64
  %377 = arith.divf %376, %56 : f64
  %378 = arith.addf %38, %377 : f64
  %379 = arith.mulf %375, %378 : f64
  %380 = arith.cmpf ole, %57, %379 : f64
  %381 = arith.cmpi eq, %50, %29 : i64
  %382 = arith.cmpf oeq, %57, %20 : f64
  %383 = arith.andi %381, %382 : i1
  %384 = arith.cmpf ole, %365, %38 : f64
  %385 = arith.cmpf ole, %367, %38 : f64
  %386 = arith.cmpf oge, %52, %14 : f64
  %387 = arith.cmpf ole, %372, %38 : f64
  %388 = arith.cmpf ole, %374, %38 : f64
  %389 = arith.andi %53, %380 : i1
  %390 = arith.ori %388, %389 : i1
  %391 = arith.cmpi sge, %59, %41 : i64
  %392 = arith.constant 3 : i64
  %393 = arith.constant 5 : i64
  %394 = arith.constant 6 : i64
  %395 = arith.constant 7 : i64
  %396 = arith.select %391, %394, %395 : i64
  %397 = arith.select %390, %393, %396 : i64
  %398 = arith.select %387, %41, %397 : i64
  %399 = arith.select %386, %392, %398 : i64
  %400 = arith.select %385, %39, %399 : i64
  %401 = arith.select %384, %37, %400 : i64
  %402 = arith.select %383, %29, %401 : i64
  return %54, %50, %402, %58 : tensor<?xcomplex<f64>>, i64, i64, f64
}
