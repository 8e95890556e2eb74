"""Prints functions whose one slice is a box only by what stands at the far end of a chain of ops."""

LENGTH = 20000
FLAT, ROWS = "tensor<?xf32>", "tensor<?x6xf32>"


def function(name, start, link, end):
    print(f"func.func @{name}(%a: {ROWS}, %i: index) -> {FLAT} {{")
    print("%zero = arith.constant 0 : index\n%six = arith.constant 6 : index")
    print(f"%c = tensor.collapse_shape %a [[0, 1]] : {ROWS} into {FLAT}\n%v0 = {start}")
    for n in range(LENGTH):
        print(link.format(last=f"%v{n}", next=f"%v{n + 1}"))
    print(f"%n = {end.format(last=f'%v{LENGTH}')}")
    print(f"%s = tensor.extract_slice %c[0] [%n] [1] {{target}} : {FLAT} to {FLAT}\nreturn %s : {FLAT}\n}}")


for name, factor in ("sums", 6), ("sums_of_other_multiples", 4):
    start = f"affine.apply affine_map<(d0) -> (d0 * {factor})>(%i)"
    function(name, start, "{next} = arith.addi {last}, %six : index", "arith.addi {last}, %six : index")

function(
    "dims",
    f"tensor.dim %c, %zero : {FLAT}",
    f"{{next}}_t = tensor.empty({{last}}) : {FLAT}\n{{next}} = tensor.dim {{next}}_t, %zero : {FLAT}",
    "arith.addi {last}, %zero : index",
)

print(f"""func.func @cycle(%a: {ROWS}) {{
return
^unreachable:
%c = tensor.collapse_shape %a [[0, 1]] : {ROWS} into {FLAT}""")
for n in range(101):
    print(f"%v{n} = arith.addi %v{(n + 1) % 101}, %v{(n + 2) % 101} : index")
print(f"%s = tensor.extract_slice %c[%v0] [6] [1] {{target}} : {FLAT} to tensor<6xf32>\nreturn\n}}")
