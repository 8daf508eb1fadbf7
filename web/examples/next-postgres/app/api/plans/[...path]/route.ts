import { plans } from "../../../../lib/plans";

export const POST = plans.fetch;
