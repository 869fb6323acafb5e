// Selections written from the server's schema, so that a new field is tested without anyone adding it.
import { buildSchema, getNamedType, isLeafType, isUnionType } from "graphql";
import { URL } from "./server.js";

export const sdl = await (await fetch(`${URL}/schema.graphql`)).text();
export const schema = buildSchema(sdl);

/** Every field at every depth, without the deprecated ones unless asked. */
export function everyField(name, { deprecated = false } = {}) {
  const type = schema.getType(name);
  if (isLeafType(type)) return "";
  const below = (inner) => everyField(inner.name, { deprecated });
  if (isUnionType(type)) {
    const members = type.getTypes().map((member) => `... on ${member.name} ${below(member)}`);
    return `{ __typename ${members.join(" ")} }`;
  }
  const fields = Object.values(type.getFields()).filter((field) => deprecated || !field.deprecationReason);
  return `{ ${fields.map((field) => `${field.name} ${below(getNamedType(field.type))}`).join(" ")} }`;
}
