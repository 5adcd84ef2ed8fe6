"""The changes between two OpenAPI documents that could break a client of the older one."""

from tests.compat.shapes import answer_breaks, request_breaks


def breaks(old, new):
    found, paths_now = [], _inlined(new["paths"], new)
    for name, scheme in old["components"]["securitySchemes"].items():
        now = new["components"]["securitySchemes"].get(name, {})
        if any(now.get(key) != value for key, value in scheme.items() if key != "description"):
            found.append(f"{name}: this way to sign in has changed")
    for path, by_method in _inlined(old["paths"], old).items():
        for method, operation in by_method.items():
            now = paths_now.get(path, {}).get(method)
            each = _operation_breaks(operation, now) if now else ["it is gone"]
            found += [f"{method.upper()} {path}: {text}" for text in each]
    return found


def _inlined(node, document):
    """With each reference replaced by what it names."""
    if isinstance(node, list):
        return [_inlined(each, document) for each in node]
    if not isinstance(node, dict):
        return node
    rest = {key: _inlined(value, document) for key, value in node.items() if key != "$ref"}
    if "$ref" not in node:
        return rest
    _, components, kind, name = node["$ref"].split("/")
    return _inlined(document[components][kind][name], document) | rest


def _operation_breaks(old, new):
    if old["operationId"] != new["operationId"]:
        yield "its operationId has changed"
    ways, ways_now = (each.get("security") or [{}] for each in (old, new))
    if {} not in ways_now and any(way not in ways_now for way in ways):
        yield "it needs another sign-in"
    yield from request_breaks(_parameters(old), _parameters(new), "parameters")
    body, body_now = old.get("requestBody", {}), new.get("requestBody", {})
    if body_now.get("required") and not body.get("required"):
        yield "a body is now required"
    yield from _content_breaks(body, body_now, "body", request_breaks)
    for status in new["responses"].keys() - old["responses"].keys():
        if int(status) < 400:
            yield f"{status} is a new way to succeed"
    for status, answer in _answers(old).items():
        now = _answers(new).get(status)
        yield from _answer_breaks(status, answer, now) if now else [f"{status} is gone"]


def _answers(operation):
    """With those that a client gets only by asking for them."""
    return operation["responses"] | operation.get("x-other-responses", {})


def _parameters(operation):
    """As the fields of one object."""
    named = {f"{each['in']} {each['name']}": each for each in operation.get("parameters", ())}
    spelling = ("style", "explode")
    return {
        "properties": {
            name: each["schema"] | {key: each[key] for key in spelling if key in each}
            for name, each in named.items()
        },
        "required": [name for name, each in named.items() if each.get("required")],
    }


def _answer_breaks(status, old, new):
    for key in ("headers", "x-problem-codes"):
        for name in sorted(set(old.get(key, ())) - set(new.get(key, ()))):
            yield f"{status}: {name} is gone"
    yield from _content_breaks(old, new, status, answer_breaks)


def content_of(answer):
    """With the forms that are kept out of generators' sight."""
    return answer.get("content", {}) | answer.get("x-other-content", {})


def _content_breaks(old, new, place, compare):
    for media_type, content in content_of(old).items():
        if now := content_of(new).get(media_type):
            yield from compare(content["schema"], now["schema"], place)
        else:
            yield f"{place}: {media_type} is gone"
