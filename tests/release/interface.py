"""pnpgen's public interface, as data.

Each numbered folder holds a `project/` and what that release wrote for it: 0.1.0 is commit a4ca264, and 0.2.0
is commit 49fc9a0. They are never regenerated. The games are model-written. `codes.txt` lists the diagnostic
codes that any release raised.
"""

import inspect

import typer

import pnpgen
from pnpgen.cli.app import program


def parameters_of_commands():
    """For each command, what each flag and argument takes."""
    group = typer.main.get_command(program())
    found = {}
    for name, command in {"": group, **group.commands}.items():
        found[name] = {}
        for parameter in command.params:
            is_option = parameter.param_type_name == "option"
            for flag in [*parameter.opts, *parameter.secondary_opts] if is_option else ["ARGUMENT"]:
                values = 0 if is_option and parameter.is_flag else parameter.nargs
                found[name][flag] = {
                    "values": values,
                    "repeats": parameter.multiple,
                    "required": parameter.required,
                }
    return found


def python_signatures():
    """For each public function and class, its parameters in order: name, kind and default."""
    return {
        name: [
            [each.name, each.kind.name, None if each.default is each.empty else repr(each.default)]
            for each in inspect.signature(value).parameters.values()
        ]
        for name in pnpgen.__all__
        if callable(value := getattr(pnpgen, name))
    }
