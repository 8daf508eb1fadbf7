// The `Plans` of panels that are given a `url` and an `account`.

import { useEffect, useState } from "react";
import { createPlans } from "../index.js";
import type { Plans } from "../model/types.js";

type Account = string | number;

interface Opened {
  readonly url: string;
  readonly account: Account;
  readonly plans: Plans;
}

/**
 * One for each server, since a page has one set of cookies for it. It outlives its panels, so that leaving a
 * chat neither stops the delivery of its changes nor drops its drafts.
 */
const byUrl = new Map<string, Opened>();

function open(url: string, account: Account): Opened {
  const earlier = byUrl.get(url);
  if (earlier?.account === account) return earlier;
  const opened = { url, account, plans: createPlans({ account, sync: { url, transport: "http" } }) };
  byUrl.set(url, opened);
  void earlier?.plans.close();
  return opened;
}

/** Gives nothing on a server, or while either is unknown, and never those of an earlier account. */
export function useOwnPlans(url: string | undefined, account: Account | null | undefined): Plans | undefined {
  const [opened, setOpened] = useState<Opened>();
  useEffect(() => {
    setOpened(url === undefined || account == null ? undefined : open(url, account));
  }, [url, account]);
  return opened?.url === url && opened?.account === account ? opened?.plans : undefined;
}
