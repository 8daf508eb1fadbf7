import type { ReactNode } from "react";

export const metadata = { title: "A plan in the app's own database", icons: "data:," };

export default function Layout({ children }: { children: ReactNode }) {
  return (
    <html lang="en">
      <body style={{ maxWidth: "28rem", margin: "2rem auto", fontFamily: "system-ui" }}>{children}</body>
    </html>
  );
}
