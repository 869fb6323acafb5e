// It has nothing to do after the create but to reveal, and then it ends by itself.

import { createFair } from "./fair.js";
import { newPlayer } from "./table.js";

const match = await createFair(await newPlayer(), { invited: [process.env.RIVAL] });
console.log(`created ${match.status}`);
