"""Write dvc.yaml from the stages' arguments and imports: python -m tools.wire

DVC does not follow imports. A stage that missed a module would keep a stale result.
"""

import ast
import textwrap
from pathlib import Path

from signsym.config.params import GROUPS, Params

ROOT = Path(__file__).parent.parent
HEADER = """\
# One stage for each step of the papers. Its script is stages/NAME.py, and its output work/NAME.
# In the repository, `python -m tools.wire` writes this file from the scripts.
"""
PLOTS = """
plots:
  - work/measure_background/background_curve.csv:
      x: seed threshold
      y: background removed
  - work/ablate_cues/out_of_bag.csv:
      x: trees
      y: out-of-bag error
  - work/score_photos/photo_classes.csv:
      template: bar_horizontal
      x: text
      y: class
  - work/compare_signatures/precision_recall.csv:
      x: recall (%)
      y: with words
  - work/vary_symbols/training_sizes.csv:
      x: training symbols a class
      y: rate
"""


def imported(path: Path, seen: set[Path] | None = None) -> set[Path]:
    """A module's file, and those of the project's modules that it imports, however deeply."""
    seen = set() if seen is None else seen
    seen.add(path)
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.ImportFrom) and node.module:
            base = ROOT / node.module.replace(".", "/")
            for name in node.names:
                files = base / f"{name.name}.py", base.with_suffix(".py"), base / "__init__.py"
                if (file := next(filter(Path.is_file, files), None)) and file not in seen:
                    imported(file, seen)
    return seen


class Stage:
    def __init__(self, path: Path) -> None:
        tree = ast.parse(path.read_text())
        self.path = path
        self.name = path.stem
        self.summary = (ast.get_docstring(tree) or "").split("\n")[0]
        main = next(
            node for node in tree.body if isinstance(node, ast.FunctionDef) and node.name == "main"
        )
        taken = [argument.arg for argument in main.args.args[1:]]
        arguments = [name for key in taken for name in (GROUPS[key][1] if key in GROUPS else [key])]
        self.params = [name for name in arguments if name in Params.model_fields]
        self.inputs = [name for name in arguments if name not in self.params]
        constants = {
            ast.unparse(node.targets[0]): node.value
            for node in tree.body
            if isinstance(node, ast.Assign)
        }
        self.out = ast.literal_eval(constants["OUT"]) if "OUT" in constants else f"work/{self.name}"
        self.raw = ast.literal_eval(constants["RAW"]) if "RAW" in constants else ()

    def entry(self) -> str:
        code = sorted(path.relative_to(ROOT).as_posix() for path in imported(self.path))
        if all(
            path.relative_to(ROOT).as_posix() in code for path in ROOT.glob("signsym/lattice/*.py")
        ):
            code = [path for path in code if not path.startswith("signsym/lattice/")] + [
                "signsym/lattice"
            ]
        versions = [
            "libraries",
            *(name for name in ("ocr", "reader", "embedding") if name in self.params),
        ]
        deps = [
            *(f"work/{name}" for name in self.inputs),
            *self.raw,
            *(f"work/check_setup/{name}.json" for name in versions),
            *code,
        ]
        fields = {"deps": deps, "params": self.params, "outs": [self.out]}
        if self.out.startswith("metrics/"):
            fields = {"deps": deps, "metrics": [f"{self.out}/metrics.json: {{cache: false}}"]}
        lines = [f"# {self.summary}", f"{self.name}:", f"  cmd: sh run {self.name}"]
        if self.name == "check_setup":
            lines, fields = [*lines, "  always_changed: true"], {"outs": [self.out]}
        for key, values in fields.items():
            lines += textwrap.wrap(
                f"{key}: [{', '.join(values)}]",
                98,
                initial_indent="  ",
                subsequent_indent="    ",
                break_on_hyphens=False,
            ) * bool(values)
        return textwrap.indent("\n".join(lines), "  ") + "\n"


def stages() -> list[Stage]:
    """Each after its inputs."""
    found = {
        path.stem: Stage(path)
        for path in sorted(ROOT.glob("stages/*.py"))
        if "\ndef main(" in path.read_text()
    }
    ordered = dict.fromkeys(["check_setup", "generate_demo"])

    def visit(name: str) -> None:
        for earlier in found[name].inputs:
            visit(earlier)
        ordered.setdefault(name)

    for name in ("text_metrics", "photo_metrics", "symbol_metrics", *found):
        visit(name)
    return [found[name] for name in ordered]


def pipeline() -> str:
    return f"{HEADER}stages:\n" + "\n".join(stage.entry() for stage in stages()) + PLOTS


if __name__ == "__main__":
    (ROOT / "dvc.yaml").write_text(pipeline())
