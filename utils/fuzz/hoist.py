"""Random loop nests that update overlapping, masked and aliased subsets of tensors or buffers.

Every payload is defined on every input. Each value that is read goes into a running hash, so a stale one shows."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from random import Random

STEPS = [
    f"%r = transform.scalpel.hoist_subsets %target {{{options}}} : (!transform.any_op) -> !transform.any_op"
    for options in ("best_effort", "nested, best_effort", "nested, must_apply, best_effort")
]
ROWS, COLUMNS = 8, 12
STATIC = f"{ROWS}x{COLUMNS}xi32"
LAYOUT = "strided<[?, ?], offset: ?>"
TRANSPOSED = "permutation_map = affine_map<(d0, d1) -> (d1, d0)>"


@dataclass
class Place:
    """A subset. Its column is moved by `shift`, a value from 0 to 2, in the runs that get to it."""

    kind: str
    row: int
    column: int
    rows: int
    columns: int
    shift: str = ""
    stride: int = 1
    mask: str = ""
    is_wrapped: bool = False
    is_transposed: bool = False
    may_overrun: bool = False
    is_dynamic: bool = False
    parts: list[Place] = field(default_factory=list)


@dataclass
class Shaped:
    name: str
    type: str


class Generator:
    def __init__(self, random: Random, name: str) -> None:
        self.random, self.name = random, name
        self.lines: list[str] = []
        self.count = 0
        self.on_buffers = random.random() < 0.5
        self.noise = random.choice([0.0, 0.05, 0.2])
        self.hash = "%seed"
        self.roots: list[Shaped] = []
        self.places: list[list[Place]] = []
        self.inductions: list[str] = []
        self.trips: list[str] = []  # of the loops that surround every access

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def fresh(self) -> str:
        self.count += 1
        return f"%v{self.count}"

    def emit(self, text: str) -> str:
        name = self.fresh()
        self.lines.append(f"{name} = {text}")
        return name

    def index(self, value: int) -> str:
        return self.emit(f"arith.constant {value} : index")

    def pick_place(self, row: int, column: int, rows: int, columns: int, depth: int, shift: str) -> Place:
        """A place in the given area, unless it is a transfer that may run over the end."""
        pick = self.random
        kinds = ["transfer"] * 3 + ["element"] + ["slice"] * 3 * (depth < 2)
        kinds += ["vector", "affine"] * (self.on_buffers and not depth)
        place = Place(pick.choice(kinds), row, column, pick.randint(1, rows), pick.randint(1, columns), shift)
        if place.kind == "transfer":
            place.mask = pick.choice(["", "", "%few", "%some"])
            place.is_wrapped, place.is_transposed = self.chance(0.5), self.chance(0.2)
            place.may_overrun = self.chance(0.3)
            place.columns += 2 * (place.may_overrun and self.chance(0.5))
        elif place.kind == "slice":
            place.is_dynamic = self.chance(0.3)
            if not self.on_buffers and place.columns * 2 <= columns + 1 and self.chance(0.4):
                place.stride = 2
            for at in range(0, place.rows, 2) if self.on_buffers or self.chance(0.7) else []:
                place.parts.append(self.pick_place(at, 0, min(2, place.rows - at), place.columns, depth + 1, ""))
        return place

    def pick_places(self) -> list[Place]:
        shift = self.random.choice(["", "", "%bounded", "%unknown", "%far", "%far", "quotient"])
        areas = self.random.sample([(r, c) for r in (0, 4) for c in (0, 3, 6)], self.random.randint(1, 4))
        return [self.pick_place(r, c + self.chance(self.noise), 4, 3, 0, shift) for r, c in areas]

    def disturb(self, place: Place, is_whole: bool) -> Place:
        """Mostly the place itself, and now and then a near miss."""
        if not self.chance(self.noise):
            return place
        if is_whole and self.inductions and self.chance(0.4):
            return replace(place, shift="induction")
        if is_whole and self.chance(0.4):
            return replace(place, shift=self.random.choice(["", "%bounded", "%unknown"]))
        return replace(place, mask=self.random.choice(["", "%few", "%some"]), is_wrapped=self.chance(0.5))

    def column(self, place: Place) -> str:
        shift = place.shift
        if shift == "induction":
            shift = self.emit(f"arith.remui {self.random.choice(self.inductions)}, {self.index(3)} : index")
        elif shift == "quotient":
            shift = self.emit(f"arith.divui {self.index(2)}, %divisor : index")
        if not shift:
            return self.index(place.column)
        if self.chance(0.5):
            return self.emit(f"affine.apply affine_map<(d0) -> (d0 + {place.column})>({shift})")
        return self.emit(f"arith.addi {shift}, {self.index(place.column)} : index")

    def observe(self, scalar: str) -> None:
        scaled = self.emit(f"arith.muli {self.hash}, %prime : i32")
        self.hash = self.emit(f"arith.addi {scaled}, {scalar} : i32")

    def part_type(self, place: Place) -> str:
        if place.kind == "slice":
            shape = f"{place.rows}x{'?' if place.is_dynamic else place.columns}xi32"
            return f"memref<{shape}, {LAYOUT}>" if self.on_buffers else f"tensor<{shape}>"
        if place.kind == "transfer":
            first, second = (place.columns, place.rows) if place.is_transposed else (place.rows, place.columns)
            return f"vector<{first}x{second}xi32>"
        return f"vector<{place.columns}xi32>" if place.kind == "vector" else "i32"

    def transfer(self, place: Place, head: str, types: str, result: str) -> str:
        mask, mask_type = "", f"vector<{place.rows}x{place.columns}xi1>"
        if place.mask:
            mask = self.emit(f"vector.create_mask {self.index(place.rows)}, {place.mask} : {mask_type}")
        # Leaving a flag off is always right, so the accesses to one place may differ in that.
        flags = ["true", "false" if place.may_overrun or self.chance(0.1) else "true"]
        if place.is_transposed:
            flags.reverse()
        attributes = f"in_bounds = [{', '.join(flags)}]" + f", {TRANSPOSED}" * place.is_transposed
        if mask and place.is_wrapped:
            arrow = f" -> {result}" * bool(result)
            return f"vector.mask {mask} {{ {head} {{{attributes}}} : {types} }} : {mask_type}{arrow}"
        return f"{head}{f', {mask}' * bool(mask)} {{{attributes}}} : {types}"

    def locate(self, place: Place, whole: Shaped) -> str:
        if place.kind == "affine":
            shift = f" + symbol({place.shift})" * place.shift.startswith("%")
            return f"{whole.name}[{place.row}, {place.column}{shift}]"
        where = f"{whole.name}[{self.index(place.row)}, {self.column(place)}]"
        if place.kind != "slice":
            return where
        size = f"%size{place.columns}" if place.is_dynamic else place.columns
        return f"{where} [{place.rows}, {size}] " + ("[%one, %one]" if self.on_buffers else f"[1, {place.stride}]")

    def read(self, place: Place, whole: Shaped) -> Shaped:
        where, part = self.locate(place, whole), self.part_type(place)
        if place.kind == "slice":
            text = f"{'memref.subview' if self.on_buffers else 'tensor.extract_slice'} {where} : {whole.type} to {part}"
        elif place.kind == "transfer":
            constant = f"arith.constant {self.random.choice([7, 7, 9])} : i32"
            padding = self.hash if self.chance(self.noise) else self.emit(constant)
            text = self.transfer(place, f"vector.transfer_read {where}, {padding}", f"{whole.type}, {part}", part)
        elif place.kind == "vector":
            text = f"vector.load {where} : {whole.type}, {part}"
        else:
            op = "affine.load" if place.kind == "affine" else "memref.load" if self.on_buffers else "tensor.extract"
            text = f"{op} {where} : {whole.type}"
        return Shaped(self.emit(text), part)

    def write(self, place: Place, part: Shaped, whole: Shaped) -> Shaped:
        if place.kind == "slice" and self.on_buffers:
            return whole
        where = self.locate(place, whole)
        if place.kind == "slice":
            text = f"tensor.insert_slice {part.name} into {where} : {part.type} into {whole.type}"
        elif place.kind == "transfer":
            head, types = f"vector.transfer_write {part.name}, {where}", f"{part.type}, {whole.type}"
            text = self.transfer(place, head, types, "" if self.on_buffers else whole.type)
        elif place.kind == "vector":
            text = f"vector.store {part.name}, {where} : {whole.type}, {part.type}"
        elif self.on_buffers:
            text = f"{'affine' if place.kind == 'affine' else 'memref'}.store {part.name}, {where} : {whole.type}"
        else:
            text = f"tensor.insert {part.name} into {where} : {whole.type}"
        if not self.on_buffers:
            return Shaped(self.emit(text), whole.type)
        self.lines.append(text)
        return whole

    def compute(self, place: Place, part: Shaped) -> Shaped:
        """A new value for the part, which also goes into the hash."""
        if place.parts:
            for inner in self.random.choices(place.parts, k=self.random.randint(1, 2)):
                part = self.update(inner, part, is_whole=False)
            return part
        if place.kind == "slice":
            self.observe(self.read(Place("element", place.rows - 1, 0, 1, 1), part).name)
            return Shaped(self.emit(f"arith.addi {part.name}, {part.name} : {part.type}"), part.type)
        if part.type == "i32":
            self.observe(part.name)
            return Shaped(self.hash, "i32")
        if self.chance(0.6):
            lanes = part.type.count("x")
            dims = list(range(lanes))
            self.observe(self.emit(f"vector.multi_reduction <add>, {part.name}, %prime {dims} : {part.type} to i32"))
        splat = self.emit(f"vector.broadcast {self.hash} : i32 to {part.type}")
        return Shaped(self.emit(f"arith.addi {part.name}, {splat} : {part.type}"), part.type)

    def update(self, place: Place, whole: Shaped, is_whole: bool) -> Shaped:
        part = self.compute(place, self.read(self.disturb(place, is_whole), whole))
        if self.chance(0.15):
            return whole
        updated = self.write(self.disturb(place, is_whole), part, whole)
        if self.chance(0.15):
            self.compute(place, self.read(place, self.random.choice([whole, updated])))
        return updated

    def get_state(self) -> list[Shaped]:
        return [Shaped(self.hash, "i32"), *([] if self.on_buffers else self.roots)]

    def set_state(self, names: list[str]) -> None:
        self.hash = names[0]
        if not self.on_buffers:
            self.roots = [Shaped(name, root.type) for name, root in zip(names[1:], self.roots)]

    def list_state(self) -> tuple[str, str]:
        state = self.get_state()
        return ", ".join(value.name for value in state), ", ".join(value.type for value in state)

    def begin(self, extra: int = 0) -> tuple[str, list[str]]:
        """The left side of an op that yields the state, and its results."""
        name, size = self.fresh(), len(self.get_state())
        return f"{name}:{size + extra}", [f"{name}#{n + extra}" for n in range(size)]

    def enter(self) -> str:
        """Binds the state to new block arguments."""
        inits = self.get_state()
        names = [self.fresh() for _ in inits]
        self.set_state(names)
        return ", ".join(f"{name} = {init.name}" for name, init in zip(names, inits))

    def branch(self, body: Callable[[], None]) -> None:
        subject = self.random.choice(["%few", "%some", *self.inductions])
        condition = self.emit(f"arith.cmpi ne, {subject}, %one : index")
        (bound, results), before = self.begin(), [value.name for value in self.get_state()]
        self.lines.append(f"{bound} = scf.if {condition} -> ({self.list_state()[1]}) {{")
        for runs, end in ((self.chance(0.9), "} else {"), (self.chance(0.3), "}")):
            self.set_state(before)
            if runs:
                body()
            self.lines += ["scf.yield {} : {}".format(*self.list_state()), end]
        self.set_state(results)

    def iterate(self, induction: str, body: Callable[[], None]) -> None:
        self.inductions.append(induction)
        body()
        self.inductions.pop()
        if self.chance(self.noise / 2):
            self.roots = self.roots if self.on_buffers else self.roots[::-1]

    def loop(self, trips: str, body: Callable[[], None]) -> None:
        kind = self.random.choice(["scf", "scf", "while"] + ["affine"] * 2 * self.on_buffers)
        mark = "{target}" if not self.inductions or self.chance(0.5) else "{}"
        i, types = self.fresh(), self.list_state()[1]
        bound, results = self.begin(extra=kind == "while")
        if kind == "while":
            self.while_loop(bound, trips, body, mark)
        else:
            span = f"0 to {trips}" if kind == "affine" else f"%zero to {trips} step %one"
            self.lines.append(f"{bound} = {kind}.for {i} = {span} iter_args({self.enter()}) -> ({types}) {{")
            self.iterate(i, body)
            self.lines += [f"{kind}.yield {self.list_state()[0]} : {types}", f"}} {mark}"]
        self.set_state(results)

    def while_loop(self, bound: str, trips: str, body: Callable[[], None], mark: str) -> None:
        """The counter goes in last and comes out first."""
        i, j, types = self.fresh(), self.fresh(), self.list_state()[1]
        inits = f"{self.enter()}, {i} = %zero"
        self.lines.append(f"{bound} = scf.while ({inits}) : ({types}, index) -> (index, {types}) {{")
        if len(self.inductions) >= len(self.trips) and self.chance(0.4):
            self.statement(depth=0)
        more = self.emit(f"arith.cmpi slt, {i}, {trips} : index")
        self.lines += [f"scf.condition({more}) {i}, {self.list_state()[0]} : index, {types}", "} do {"]
        self.enter()
        arguments = ", ".join(f"{value.name}: {value.type}" for value in self.get_state())
        self.lines.append(f"^bb0({j}: index, {arguments}):")
        self.iterate(j, body)
        following = self.emit(f"arith.addi {j}, %one : index")
        self.lines += [f"scf.yield {self.list_state()[0]}, {following} : {types}, index", f"}} attributes {mark}"]

    def interfere(self, root: Shaped) -> None:
        if not self.on_buffers:
            doubled = self.emit(f"arith.addi {root.name}, {root.name} : {root.type}")
            self.observe(self.read(Place("element", 0, 3, 1, 1), Shaped(doubled, root.type)).name)
        elif self.chance(0.5):
            self.lines.append(f"func.call @{self.name}_bump({root.name}) : ({root.type}) -> ()")
        else:
            self.lines.append(f"memref.copy %spare, {root.name} : memref<{STATIC}> to {root.type}")

    def statement(self, depth: int) -> None:
        n = self.random.randrange(len(self.roots))
        if depth and self.chance(0.2):
            self.branch(lambda: self.block(depth - 1))
        elif depth and self.chance(0.2):
            self.loop(self.random.choice(["%n", "%m", "%two", "%few"]), lambda: self.block(depth - 1))
        elif self.chance(self.noise / 2):
            self.interfere(self.roots[n])
        else:
            updated = self.update(self.random.choice(self.places[n]), self.roots[n], is_whole=True)
            self.roots = [*self.roots[:n], updated, *self.roots[n + 1:]]

    def block(self, depth: int) -> None:
        for _ in range(self.random.randint(1, 1 + depth)):
            self.statement(depth)

    def nest(self, level: int) -> None:
        if level == len(self.trips):
            self.block(depth=2)
            return
        self.loop(self.trips[level], lambda: self.nest(level + 1))
        if level and self.chance(0.3):
            self.observe("%prime")

    def define_indices(self) -> None:
        """%far is out of bounds and %divisor is 0 exactly when no access runs."""
        names = ["zero", "one", "two", "three"]
        self.lines += [f"%{name} = arith.constant {n} : index" for n, name in enumerate(names)]
        self.lines += ["%prime = arith.constant 31 : i32", "%seed = arith.constant 1 : i32"]
        for name, source in (("n", "x"), ("m", "y"), ("bounded", "z"), ("few", "w")):
            self.lines.append(f"%{name} = arith.remui %{source}, %three : index")
        self.trips = self.random.choices(["%n", "%m", "%two"], k=self.random.choice([1, 1, 2, 2, 3]))
        runs = "%one"
        for trips in self.trips:
            runs = self.emit(f"arith.minui {runs}, {trips} : index")
        idle = self.emit(f"arith.cmpi eq, {runs}, %zero : index")
        far = self.emit(f"arith.select {idle}, {self.index(1 << 40)}, %bounded : index")
        sizes = [(f"size{n}", self.index(n)) for n in (1, 2, 3)]
        for name, value in [("unknown", "%bounded"), ("far", far), ("divisor", runs), ("some", "%m"), *sizes]:
            self.lines.append(f"%{name} = func.call @{self.name}_id({value}) : (index) -> index")

    def define_roots(self, type_: str) -> None:
        kind, names = "memref" if self.on_buffers else "tensor", ["%a", "%b"]
        if self.on_buffers:
            self.lines.append(f"%spare = memref.alloca() : memref<{STATIC}>")
            self.lines.append(f"memref.copy %b, %spare : memref<{STATIC}> to memref<{STATIC}>")
            condition = self.emit("arith.cmpi eq, %few, %one : index")
            chosen = self.emit(f"arith.select {condition}, %a, %b : memref<{STATIC}>")
            returned = self.emit(f"func.call @{self.name}_same(%a) : (memref<{STATIC}>) -> memref<{STATIC}>")
            names[1] = self.random.choice(["%b", "%b", "%b", "%spare", "%a", chosen, returned])
        for name in names[: self.random.randint(1, 2)]:
            self.roots.append(Shaped(self.emit(f"{kind}.cast {name} : {kind}<{STATIC}> to {type_}"), type_))
            self.places.append(self.places[0] if self.places and self.chance(0.3) else self.pick_places())

    def function(self) -> str:
        kind = "memref" if self.on_buffers else "tensor"
        type_ = f"{kind}<{self.random.choice([STATIC, '?x?xi32'])}>"
        callees = [f"func.func private @{self.name}_id(%i: index) -> index {{\nreturn %i : index\n}}"]
        if self.on_buffers:
            callees += [
                f"func.func private @{self.name}_same(%m: memref<{STATIC}>) -> memref<{STATIC}> {{\n"
                f"return %m : memref<{STATIC}>\n}}",
                f"func.func private @{self.name}_bump(%m: {type_}) {{\n%e = affine.load %m[0, 3] : {type_}\n"
                f"%f = arith.addi %e, %e : i32\naffine.store %f, %m[0, 3] : {type_}\nreturn\n}}",
            ]
        self.define_indices()
        self.define_roots(type_)
        self.nest(0)
        whole = f"{kind}<{STATIC}>" + " {llvm.noalias}" * (self.on_buffers and self.chance(0.7))
        values, types = self.list_state()
        arguments = f"%a: {whole}, %b: {whole}, %x: index, %y: index, %z: index, %w: index"
        head = f"func.func @{self.name}({arguments}) -> ({types}) {{"
        return "\n".join([*callees, head, *self.lines, f"return {values} : {types}", "}\n"])


def generate(random: Random, name: str) -> str:
    return Generator(random, name).function()
