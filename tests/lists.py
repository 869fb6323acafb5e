"""Reads the API's paged lists to their end."""


def pages(client, path, **parameters):
    while True:
        page = client.get(path, **parameters)
        yield [edge["node"] for edge in page["edges"]]
        if not page["pageInfo"]["hasNextPage"]:
            return
        parameters["after"] = page["pageInfo"]["endCursor"]


def everything(client, path, **parameters):
    return [node for page in pages(client, path, **parameters) for node in page]
