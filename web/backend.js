// Asks the solver in a worker. In the static page, this takes the place of page/backend.js.

import { platform } from "./package/browser.js";
import { openChannel } from "./package/channel.js";

export const { request } = openChannel(platform, {});
