"""Prints a function for each arith and math op and type, which applies it to all pairs of some telling values."""

INTEGER = """addi subi muli andi ori xori maxsi maxui minsi minui""".split()
DIVISIONS = "divsi divui remsi remui ceildivsi ceildivui floordivsi".split()
FLOAT = "addf subf mulf divf remf".split()
FUNCTIONS = """absf acos acosh asin asinh atan atanh cbrt ceil cos cosh erf erfc exp exp2 expm1 floor log log10 log1p
log2 round roundeven rsqrt sin sinh sqrt tan tanh trunc""".split()
COMPLEX = "add sub mul div pow atan2".split(), "conj cos exp expm1 log log1p neg rsqrt sign sin sqrt tan tanh".split()
count = 0


def apply(line, types, lefts, rights=None, result=None):
    """`line` defines %r, of the type `result`, from %a and %b."""
    global count
    count += 1
    left, right = types if isinstance(types, tuple) else (types, types)
    rights = rights or lefts[:1]
    a, b = f"tensor<{len(lefts)}x{left}>", f"tensor<{len(rights)}x{right}>"
    out = f"tensor<{len(lefts)}x{len(rights)}x{result or left}>"
    print(f"""func.func @f{count}() -> {out} {{
  %lefts = arith.constant dense<[{', '.join(map(str, lefts))}]> : {a}
  %rights = arith.constant dense<[{', '.join(map(str, rights))}]> : {b}
  %all = tensor.generate {{
  ^bb0(%i: index, %j: index):
    %a = tensor.extract %lefts[%i] : {a}
    %b = tensor.extract %rights[%j] : {b}
    {line}
    tensor.yield %r : {result or left}
  }} : {out}
  return %all : {out}
}}""")


for width in (8, 32, 64):
    t, low = f"i{width}", -2 ** (width - 1)
    values = [low, low + 1, -7, -1, 0, 1, 2, 7, -low - 1]
    for op in INTEGER:
        apply(f"%r = arith.{op} %a, %b : {t}", t, values, values)
    for op in DIVISIONS:
        apply(f"%r = arith.{op} %a, %b : {t}", t, values[1:], [v for v in values if v])
    for op in ("shli", "shrsi", "shrui"):
        apply(f"%r = arith.{op} %a, %b : {t}", t, values, [0, 1, width - 1])
    for op in ("mulsi_extended", "mului_extended"):
        apply(f"%low, %r = arith.{op} %a, %b : {t}", t, values, values)
    apply(f"%sum, %r = arith.addui_extended %a, %b : {t}, i1", t, values, values, "i1")
    for predicate in "eq ne slt sle sgt sge ult ule ugt uge".split():
        apply(f"%r = arith.cmpi {predicate}, %a, %b : {t}", t, values, values, "i1")
    for op in ("absi", "ctlz", "cttz", "ctpop"):
        apply(f"%r = math.{op} %a : {t}", t, values)
    resizes = [("extsi", "i16"), ("extui", "i16")] if width == 8 else [("trunci", "i16")]
    for op, to in [*resizes, ("sitofp", "f32"), ("uitofp", "f64"), ("index_cast", "index"), ("index_castui", "index")]:
        apply(f"%r = arith.{op} %a : {t} to {to}", t, values, result=to)

ORDINARY = [-3.5, -2.5, -1.0, -0.3, "-0.0", 0.0, 0.5, 0.7, 1.0, 2.5, 90.0]
for t, special in [("f16", ["0x7C00", "0xFC00", "0x7E00"]), ("f32", ["0x7F800000", "0xFF800000", "0x7FC00000"]),
                   ("f64", ["0x7FF0000000000000", "0xFFF0000000000000", "0x7FF8000000000000"])]:
    values = ORDINARY + special
    for op in FLOAT:
        apply(f"%r = arith.{op} %a, %b : {t}", t, values, values)
    # MLIR's lowering of these gives either zero for a pair of zeros.
    for op in ("maximumf", "minimumf", "maxnumf", "minnumf"):
        apply(f"%r = arith.{op} %a, %b : {t}", t, values, [v for v in values if float.fromhex(str(v))])
    for predicate in "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true".split():
        apply(f"%r = arith.cmpf {predicate}, %a, %b : {t}", t, values, values, "i1")
    for op in ("isfinite", "isnan"):
        apply(f"%r = math.{op} %a : {t}", t, values, result="i1")
    apply(f"%r = arith.negf %a : {t}", t, values)
    apply(f"%r = arith.fptosi %a : {t} to i8", t, ORDINARY, result="i8")
    apply(f"%r = arith.fptoui %a : {t} to i8", t, ORDINARY[3:], result="i8")
    if t == "f16":
        continue
    apply(f"%r = arith.truncf %a : {t} to f16", t, [*values, 1.0e+5, 1.00048828125], result="f16")
    apply(f"%r = math.fma %a, %b, %a : {t}", t, values, values)
    apply(f"%r = math.fpowi %a, %b : {t}, i32", (t, "i32"), values, [-2, 0, 1, 3])
    for op in ("atan2", "copysign", "powf"):
        apply(f"%r = math.{op} %a, %b : {t}", t, values, values)
    for op in FUNCTIONS:
        # MLIR's lowering of these two loses the sign of zero.
        apply(f"%r = math.{op} %a : {t}", t, [v for v in values if v != "-0.0" or op not in ("expm1", "log1p")])

z = "complex<f64>"
for ops, operands in zip(COMPLEX, ("%z, %w", "%z")):
    for op in ops:
        apply(f"""%z = complex.create %a, %b : {z}
    %w = complex.constant [0.75, -1.25] : {z}
    %y = complex.{op} {operands} : {z}
    %re = complex.re %y : {z}
    %im = complex.im %y : {z}
    %twice = arith.addf %im, %im : f64
    %r = arith.addf %re, %twice : f64""", "f64", [-2.5, 0.5, 1.5], [-0.3, 2.0])
