// The welcome screen, signing in by code, and deletion.
import { isRefusal, ok, once } from "../api.js";
import type { App } from "../app.js";

export const THIS_DEVICE = {
  device: "Example app",
  time_zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
};

export async function playAsGuest(app: App): Promise<void> {
  // A guest's token is the only way to its games, so it is never thrown away.
  if (app.session.token) throw new Error("You are signed in already.");
  const request = { params: { header: once() }, body: THIS_DEVICE };
  await app.enter((await ok(app.api.POST("/api/v1/guests", request))).token);
}

/** A guest's token goes along like any other, and that keeps its games. */
export async function signIn(app: App, email: string): Promise<void> {
  await ok(app.api.POST("/api/v1/sign-in-codes", { body: { email } }));
  for (;;) {
    const code = await app.device.ask(`The code that was mailed to ${email}:`);
    if (!code) return;
    try {
      return await app.enter(await redeem(app, { email, code, ...THIS_DEVICE }));
    } catch (error) {
      if (!(error instanceof Error && isRefusal(error, "invalid_key"))) throw error;
      app.device.show(error.message);
    }
  }
}

/** An account that signed up with the address, and never verified it, also takes its password. */
async function redeem(app: App, typed: { email: string; code: string }): Promise<string> {
  let choice = {};
  for (;;) {
    const body = { ...typed, ...choice };
    try {
      const { token } = await app.endingToken(() =>
        ok(app.api.POST("/api/v1/sign-in-codes/confirmation", { body })),
      );
      return token;
    } catch (error) {
      const asks = isRefusal(error, "address_claimed") || isRefusal(error, "wrong_password");
      if (!(error instanceof Error && asks)) throw error;
      app.device.show(error.message);
      const password = await app.device.ask("Its password, or nothing for a new account:");
      choice = password ? { password } : { new_account: true };
    }
  }
}

export async function deleteAccount(app: App): Promise<void> {
  const me = await ok(app.api.GET("/api/v1/me"));
  if ((await app.device.ask(`Delete ${me.username} for good? (yes/no)`)) !== "yes") return;
  const body = me.has_password ? { password: await app.device.ask("Password:") } : {};
  await app.endingToken(() => ok(app.api.POST("/api/v1/me/deletion", { body })));
  app.leave();
  app.device.show("The account is deleted.");
}
