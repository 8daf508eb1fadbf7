import type { ReactNode } from "react";
import "./style.css";

export const metadata = { title: "A plan in the app's own database", icons: "data:," };

export default function Layout({ children }: { children: ReactNode }) {
  return (
    <html lang="en">
      <body>{children}</body>
    </html>
  );
}
