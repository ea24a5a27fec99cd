"""One domain of several tables. Each is derived as if it were alone, and the files are then joined."""

from collections.abc import Iterator
from typing import Any

from ruamel.yaml import YAML

from callframe.db.query.rules import ANY_VALUE, WHOLE_COLUMN
from callframe.slu.columns.spec import CHOSEN, NAME, SOME, STOCK, VERB
from callframe.slu.tables.spec import BUYER, MONEY, SELLER, UNITS
from callframe.tables.deriving.facets import FIGURES, quoted
from callframe.tables.deriving.line_plan import ROW_KEY, LinePlan
from callframe.tables.deriving.plan import NAMED, ROW_NUMBER, TablePlan
from callframe.tables.deriving.relating import (
    QUANTITY,
    goods_of,
    heard_nouns,
    is_event,
    link_phrase,
    name_slot,
)
from callframe.tables.deriving.relation_words import is_named, read_relations
from callframe.tables.deriving.routes import Step, routes_from
from callframe.tables.deriving.templates import key_columns, table_variables, template, to_yaml
from callframe.tables.deriving.vocabulary import TableVocabulary, listed

TASK = "request(rows)"
# Of the wording's `words`, those that say what to tell of one table's rows. The others go by slot.
_OF_ONE_TABLE = ("table", "about", "headline", "price", "apart", "tags", "prose", "sorts", "maker", "status")

Document = dict[str, Any]


class CombinedTables:
    def __init__(self, line: LinePlan, title: str, vocabulary: TableVocabulary) -> None:
        self._line, self._vocabulary, self._language = line, vocabulary, vocabulary.language
        self._words, self._plans = read_relations(vocabulary.language), list(line.tables.values())
        for plan in self._plans:
            plan.identity = ROW_NUMBER
        self._variables = {plan.table: table_variables(plan) | {"title": title} for plan in self._plans}
        self._routes = {plan.table: routes_from(name, line) for name, plan in line.plans.items()}
        # Rules and phrases are the same for all tables, but that one with opening hours has more.
        self._fullest = next((plan for plan in self._plans if _has_hours(plan)), self._plans[0])

    def files(self) -> Iterator[tuple[str, str]]:
        """Each file's path within the folder, and its text."""
        language, every = self._language, self._of_all_tables()
        for name in ("cues.jsgf", "entities.jsgf", "names.yaml", "study.yaml"):
            yield f"{language}/{name}", template(f"{language}/{name}.jinja").render(every)
        if "time" in every["entities"]:
            yield "periods.yaml", template("periods.yaml.jinja").render(every)
        yield "data/schema.sql", self._schema()
        for plan in (plan for plan in self._plans if not plan.private):
            text = self._text(f"{language}/examples.jsgf", plan)
            grammar = f"examples_{plan.table}"
            yield f"{language}/{grammar}.jsgf", text.replace("grammar examples;", f"grammar {grammar};")
        yield "frames.yaml", _as_text(self._frames())
        yield "sql.yaml", _as_text(self._sql())
        yield "dialog.yaml", _as_text(self._dialog())
        yield f"{language}/wording.yaml", _as_text(self._wording())

    def part_variables(self) -> dict[str, Any]:
        """For the templates of what only several tables need."""
        line, words = self._line, self._words
        nouns = heard_nouns(line, self._vocabulary)
        closed = [forms for name, forms in nouns.items() if name not in line.plans and forms]
        return {
            "plans": self._plans,
            "pairs": [(plan, other) for plan in self._plans for other, _ in self._relatives(plan)],
            "closed": [
                (one, many, forms[1])
                for forms in closed
                for one, many in zip(forms[::2], forms[1::2], strict=True)
            ],
            "closed_doers": [
                (verbs, forms[1]) for forms in closed if (verbs := listed(words.thing(forms[0]).verbs))
            ],
            "closed_staff": [  # beside a directory of doctors, "who works there" asks for those
                forms[1]
                for forms in closed
                if is_named(words.sellers, forms[0]) and not any(plan.name.person for plan in self._plans)
            ],
            "closed_lines": [
                (plan.nouns[0], forms[1])
                for forms in closed
                for plan in self._plans
                if is_named(words.lines, forms[0]) and forms[0].startswith(f"{plan.nouns[0]} ")
            ],
            "closed_purchases": [forms[1] for forms in closed if is_named(words.purchases, forms[0])],
            "knows_contacts": any(
                is_named(words.contacts, name)
                for plan in self._plans
                for name in (plan.nouns[0], *(facet.header for facet in plan.facets))
            ),
            "has_sales": any(map(self._sales, self._plans)),
            "everyday": listed(words.everyday),
            "heard": [form for name in line.tables for form in nouns[name]],
            "verbs": [
                *listed(words.verbs),
                *(verb for plan in self._plans for verb in plan.name.words.get(VERB, [])),
            ],
            "cues": {
                key: listed(getattr(words, key))
                for key in ("determiners", "bought", "ranks", "counting", "self", "serving", "verb_leads")
            },
        }

    def _of_all_tables(self) -> dict[str, Any]:
        entities = (entity for variables in self._variables.values() for entity in variables["entities"])
        nouns = [noun for plan in self._plans for noun in plan.name.words.get(NAME, [])]
        return self._variables[self._plans[0].table] | {
            "facets": [facet for plan in self._plans for facet in plan.facets],
            "nouns": nouns or self._plans[0].nouns,
            "entities": list(dict.fromkeys(entities)),
        }

    def _text(self, name: str, plan: TablePlan) -> str:
        return template(f"{name}.jinja").render(self._variables[plan.table])

    def _document(self, name: str, plan: TablePlan, until: str = "\0") -> Document:
        document: Document = YAML(typ="safe", pure=True).load(self._text(name, plan).partition(until)[0])
        return document

    def _relatives(self, plan: TablePlan) -> Iterator[tuple[TablePlan, list[Step]]]:
        routes, tables = self._routes[plan.table], self._line.tables
        return ((tables[name], steps) for name, steps in routes.items() if name in tables)

    def _schema(self) -> str:
        texts = [self._text("data/schema.sql", plan) for plan in self._plans]
        for plan in self._line.plans.values():
            table = quoted(plan.table)
            texts += [] if plan.facets else [f"CREATE TABLE {table} ({', '.join(key_columns(plan))});\n"]
            texts += [f"CREATE INDEX key_{plan.table}_{key} ON {table} ({key});\n" for key in plan.keys]
        return "".join(texts)

    def _frames(self) -> Document:
        frames = self._document("frames.yaml", self._plans[0])
        frames["columns"] = {NAMED: {"names_row": True}} | {
            name_slot(plan) if facet.names_row else facet.slot: facet.declaration
            | {"table": plan.table}
            | ({"key": facet.column} if facet.other_column else {})
            for plan in self._plans
            for facet in plan.facets
        }
        frames["tables"] = {
            plan.table: {
                "named": name_slot(plan),
                "numbered": plan.name.kind == "code",
                "sorts": self._sorts(plan),
                "goods": plan is goods_of(self._line),
                "premises": self._words.is_premises(plan.nouns[0]),
                "trades": self._trades(plan),
                "sales": self._sales(plan),
                "contents": self._contents(plan),
                "relatives": {
                    other.table: {
                        "way": [self._line.plans[step.table].table for step in steps],
                        "many": any(step.many for step in steps),
                        "paired": len(steps) == 2 and steps[0].table not in self._line.tables,
                    }
                    for other, steps in self._relatives(plan)
                },
            }
            for plan in self._plans
        }
        return frames

    def _sorts(self, plan: TablePlan) -> bool:
        """By its name, or since it has nothing to tell but which rows it holds."""
        is_bare = all(one.counts is not None for one in plan.facets[1:]) and not plan.name.person
        is_bare = is_bare and plan.name.kind != "code" and not self._words.is_premises(plan.nouns[0])
        return is_bare or is_named(self._words.sorts, plan.nouns[0])

    def _trades(self, plan: TablePlan) -> str | None:
        roles = {BUYER: self._words.buyers, SELLER: self._words.sellers}
        return next((role for role, nouns in roles.items() if is_named(nouns, plan.nouns[0])), None)

    def _sales(self, plan: TablePlan) -> dict[str, str]:
        """One caller's orders would pass for all that was sold."""
        parents = (other for other, steps in self._relatives(plan) if len(steps) == 1 and not steps[0].many)
        if plan.private or not any(is_named(self._words.purchases, one.nouns[0]) for one in (plan, *parents)):
            return {}
        figures = [facet for facet in plan.facets if facet.kind in FIGURES]
        found = [(UNITS, one.slot) for one in figures if QUANTITY in one.senses]
        return dict(
            found + [(MONEY, one.slot) for one in figures if is_named(self._words.line_total, one.header)]
        )

    def _contents(self, plan: TablePlan) -> str | None:
        """The table whose rows are "in" one of this one's. The lines that name a product are not in it."""
        spoken = [
            name for name, one in self._line.tables.items() if not (one.name.points_to and self._sorts(plan))
        ]
        held = [
            other
            for other, steps in self._relatives(plan)
            if steps[0].many
            and len([step for step in steps if step.table in spoken]) == 1
            and other.name.points_to != plan.table
            and other.private == plan.private
        ]
        return next((other.table for other in self._plans if any(other is one for one in held)), None)

    def _sql(self) -> Document:
        documents = [self._document("sql.yaml", plan) for plan in self._plans]
        sql: Document = documents[0] | {"lookups": {}, "conditions": {NAMED: {}, ROW_NUMBER: []}, "names": {}}
        for plan, own in zip(self._plans, documents, strict=True):
            named, row = own["conditions"].pop(NAMED), f"{quoted(plan.table)}.{ROW_KEY}"
            named = named if isinstance(named, dict) else {ANY_VALUE: named}
            named |= {kind: named[ANY_VALUE] for kind in plan.name.takes if kind not in named}
            for kind, fragment in named.items():
                sql["conditions"][NAMED].setdefault(kind, []).append(fragment)
            sql["conditions"][ROW_NUMBER].append(own["conditions"].pop(ROW_NUMBER))
            for facet in (facet for facet in plan.facets if is_event(facet, self._words)):
                own["conditions"][facet.slot][SOME] = f"{quoted(plan.table)}.{facet.sql} IS NOT NULL"
            pointed = {CHOSEN: f"{row} = :row", SOME: f"{row} IS NOT NULL", WHOLE_COLUMN: named[ANY_VALUE]}
            sql["conditions"] |= own["conditions"] | {name_slot(plan): named | pointed}
            for key in ("names", "codes"):
                sql[key] = sql.get(key, {}) | (own.get(key) or {})
            for name, lookup in own["lookups"].items():
                sql["lookups"][f"{name}_of_{plan.table}"] = lookup | {"table": plan.table}
        sql["relatives"] = {
            quoted(table): {
                quoted(self._line.plans[name].table): self._hop(table, steps[0])
                for name, steps in routes.items()
            }
            for table, routes in self._routes.items()
        }
        return sql

    def _hop(self, table: str, step: Step) -> list[str]:
        """From this table's column to the next one's."""
        keys = [self._line.link_key(step.link), ROW_KEY][:: -1 if step.many else 1]
        tables = [table, self._line.plans[step.table].table]
        return [f"{quoted(name)}.{key}" for name, key in zip(tables, keys, strict=True)]

    def _dialog(self) -> Document:
        dialog = self._document("dialog.yaml", self._fullest)
        tasks, dialog["nights"] = {}, []
        for plan in self._plans:
            own = self._document("dialog.yaml", plan, until="\nrules:")
            tasks[plan.table] = task = own["tasks"][TASK]
            dialog["nights"] += own.get("nights", [])
            task["relax"] = [slot for slot in task["relax"] if slot not in _tallies(plan)]
            sparse = [facet.slot for facet in plan.facets if facet.optional]
            task["narrow"] = {slot: one for slot, one in task["narrow"].items() if slot not in sparse}
            if plan.name.kind == "code":
                task["narrow"] = {}  # nobody chooses an order by who handled it
            if plan.private:
                task |= {"guess": {}, "narrow": {}, "name_parts": None}
        dialog["tasks"] = {TASK: tasks[self._plans[0].table] | {"by_table": tasks}}
        return dialog

    def _wording(self) -> Document:
        name = f"{self._language}/wording.yaml"
        wording = self._document(name, self._fullest)
        heads = [self._document(name, plan, until="\nspoken:") for plan in self._plans]
        words: Document = {
            key: {} for key in (*wording["words"], "one", "several", "sorted_as", "event", "shelved")
        }
        wording |= {"words": words, "words_by_table": {}, "suggestions": heads[0]["suggestions"]}
        for plan, head in zip(self._plans, heads, strict=True):
            own = {key: head["words"].pop(key) for key in _OF_ONE_TABLE}
            own["apart"] = {slot: "" for slot in own["apart"] if slot not in _tallies(plan)}
            own["headline"] = {one.slot: "" for one in plan.facets if QUANTITY in one.senses} or own[
                "headline"
            ]
            for key, said in head["words"].items():
                if NAMED in said:
                    own[key] = {NAMED: said[NAMED]}
                    said[name_slot(plan)] = said.pop(NAMED)
                words[key] |= said
            words["label"][name_slot(plan)] = plan.nouns[0]
            if self._sorts(plan):
                words["sorted_as"][plan.table] = (
                    self._words.thing(plan.nouns[0]).tells or self._words.sorted_as
                )
            words["link"][name_slot(plan)] = link_phrase(plan, self._words)
            words["event"] |= {one.slot: "" for one in plan.facets if is_event(one, self._words)}
            words["shelved"] |= {
                one.slot: "" for one in plan.facets if plan.name.points_to and STOCK in one.senses
            }
            words["one"][plan.table], words["several"][plan.table] = plan.nouns[:2]
            own["table"] |= {"key": plan.table, "slot": name_slot(plan)}
            wording["words_by_table"][plan.table] = own | {
                key: own.get(key, {}) | said for key, said in self._ways(plan).items()
            }
            wording["unshown"] = list(dict.fromkeys([*wording["unshown"], *head["unshown"]]))
            wording["signs"] |= head["signs"]
        for key, said in wording["words_by_table"][
            self._plans[0].table
        ].items():  # for phrases outside a turn
            words[key] = words.get(key, {}) | (
                said if key == "table" else {NAMED: said[NAMED]} if NAMED in said else {}
            )
        return wording

    def _ways(self, plan: TablePlan) -> Document:
        """For each relative: the first table on the way that has a noun, and whether there may be many."""
        ways: Document = {"through": {}, "many": {}, "foreign": {}, "link": {}, "owners": {}}
        ways["held_as"] = {facet.points_to: facet.slot for facet in plan.facets if facet.points_to}
        for other, steps in self._relatives(plan):
            slots = (name_slot(other) if one.names_row else one.slot for one in other.facets)
            ways["foreign"] |= dict.fromkeys(slots, other.table)
            if other.name.kind == "code" and steps[-1].many and len(steps) == 1:
                ways["link"][name_slot(other)] = self._words.numbered_for % {"noun": other.nouns[0]}
            spoken = (self._line.tables.get(step.table) for step in steps)
            ways["through"][other.table] = next(
                one.table for one in spoken if one and (one is other or not one.name.points_to)
            )
            ways["owners"] |= (
                {other.table: ""} if all(step.many for step in steps) else {}
            )  # each has one of these
            ways["many"] |= {other.table: ""} if any(step.many for step in steps) else {}
        return ways


def _has_hours(plan: TablePlan) -> bool:
    return any(facet.opening for facet in plan.facets)


def _tallies(plan: TablePlan) -> list[str]:
    return [facet.slot for facet in plan.facets if facet.counts is not None]


def _as_text(document: Document) -> str:
    lines = []
    for key, value in document.items():
        if isinstance(value, dict) and value:
            lines += [f"{key}:", *(f"  {to_yaml(name)}: {to_yaml(item)}" for name, item in value.items())]
        elif isinstance(value, list) and value:
            lines += [f"{key}:", *(f"  - {to_yaml(item)}" for item in value)]
        else:
            lines.append(f"{key}: {to_yaml(value)}")
    return "\n".join([*lines, ""])
